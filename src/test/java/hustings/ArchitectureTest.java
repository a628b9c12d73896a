package hustings;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import hustings.cli.Cli;
import hustings.model.algorithms.Algorithms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Pattern TESTS = Pattern.compile(".*(test-classes|-tests?[./]).*");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.matches(TESTS))
          .importPackages("hustings.model", "hustings.verify", "hustings.properties");

  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(location -> !location.matches(TESTS))
          .importPackages("hustings");

  /** From the bottom up. Packages on one line may use each other, short of a cycle. */
  private static final List<String> LAYERS =
      List.of(
          "model.topology",
          "model",
          "model.network model.algorithms",
          "verify verify.json verify.protocol verify.trace verify.networks..",
          "verify.ids verify.explore verify.prove verify.simulate verify.jpf.. verify.auto",
          "verify.source verify.program verify.objects verify.scope",
          "verify.conformance verify.logs verify.vectors verify.sweep verify.mpi",
          "verify.request",
          "verify.suite",
          "verify.api",
          "properties",
          "cli..");

  @Test
  void noPackagesFormACycle() {
    slices().matching("hustings.(**)").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void eachLayerUsesOnlyThoseBelowIt() {
    List<String> soFar = new ArrayList<>();
    for (String layer : LAYERS) {
      List<String> packages = Stream.of(layer.split(" ")).map(name -> "hustings." + name).toList();
      soFar.addAll(packages);
      noClasses()
          .that()
          .resideInAnyPackage(packages.toArray(String[]::new))
          .should()
          .dependOnClassesThat(
              JavaClass.Predicates.resideInAPackage("hustings..")
                  .and(JavaClass.Predicates.resideOutsideOfPackages(soFar.toArray(String[]::new))))
          .check(ALL);
    }
    classes()
        .should()
        .resideInAnyPackage(soFar.toArray(String[]::new))
        .because("every package has its place in the layers")
        .check(ALL);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            ALL.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .contains("Main", "Runner")
        .doesNotHaveDuplicates();
  }

  @Test
  void theModelNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("hustings.model..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("hustings.model..", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void algorithmsUseOnlyThePublicContract() {
    noClasses()
        .that()
        .resideInAPackage("hustings.model.algorithms")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("hustings.model.network")
        .check(PRODUCT);
  }

  @Test
  void nothingButTheRegisterKnowsAnAlgorithmsClass() {
    noClasses()
        .that()
        .resideOutsideOfPackage("hustings.model.algorithms")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage("hustings.model.algorithms")
                .and(DescribedPredicate.not(JavaClass.Predicates.equivalentTo(Algorithms.class))))
        .check(PRODUCT);
  }

  @Test
  void noEngineKnowsAnAlgorithmsName() throws IOException {
    // "hive" and "tree" also name families of networks.
    String[] names =
        Algorithms.all().stream()
            .map(each -> each.spec().name())
            .filter(name -> !name.matches("hive|tree"))
            .map(name -> '"' + name + '"')
            .toArray(String[]::new);
    for (String module : new String[] {"verify", "properties"}) {
      try (Stream<Path> files = Files.walk(Cli.ROOT.resolve(module + "/src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String code = Files.readString(file).replaceAll("(?s)/\\*\\*.*?\\*/", "");
          assertThat(code).as("%s", file).doesNotContain(names);
        }
      }
    }
  }

  /** JPF's driver is a program of its own, run in another JVM. */
  @Test
  void librariesNeitherPrintNorExit() {
    noClasses()
        .that()
        .resideOutsideOfPackage("hustings.verify.jpf.driver..")
        .should(ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(PRODUCT);
  }
}
