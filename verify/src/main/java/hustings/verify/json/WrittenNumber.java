package hustings.verify.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.NumericNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A number that keeps its spelling, so that a program's message arrives as it was sent. A double
 * would round it, and a BigDecimal would make 1e0 a whole number and -0.0 positive.
 */
final class WrittenNumber extends NumericNode {
  private static final long serialVersionUID = 1L;

  private final String text;

  WrittenNumber(String text) {
    this.text = text;
  }

  @Override
  public String asText() {
    return text;
  }

  @Override
  public void serialize(JsonGenerator out, SerializerProvider provider) throws IOException {
    out.writeNumber(text);
  }

  @Override
  public JsonToken asToken() {
    return JsonToken.VALUE_NUMBER_FLOAT;
  }

  @Override
  public JsonParser.NumberType numberType() {
    return JsonParser.NumberType.DOUBLE;
  }

  @Override
  public boolean isFloatingPointNumber() {
    return true;
  }

  @Override
  public Number numberValue() {
    return doubleValue();
  }

  @Override
  public double doubleValue() {
    return Double.parseDouble(text);
  }

  /** BigDecimal has no room for an exponent of ten digits. */
  @Override
  public BigDecimal decimalValue() {
    return new BigDecimal(text.replaceFirst("([eE][+-]?)0*+\\d{10,}", "$1999999999"));
  }

  @Override
  public boolean canConvertToExactIntegral() {
    return decimalValue().stripTrailingZeros().scale() <= 0;
  }

  @Override
  public boolean canConvertToInt() {
    return canConvertToLong() && longValue() == intValue();
  }

  @Override
  public boolean canConvertToLong() {
    return decimalValue().abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0;
  }

  @Override
  public int intValue() {
    return (int) longValue();
  }

  @Override
  public long longValue() {
    return canConvertToLong() && canConvertToExactIntegral()
        ? decimalValue().longValueExact()
        : (long) doubleValue();
  }

  @Override
  public BigInteger bigIntegerValue() {
    return decimalValue().toBigInteger();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WrittenNumber number && text.equals(number.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
