/* Lets Hustings check an MPI program in C or C++, on Linux. Build with this file for MPI's own:
 *
 *     cc -I DIR election.c -o election
 *     hustings check --program ./election --leader-pattern 'leader is (\d+)'
 *
 * Before main, the process forks once for each rank that Hustings asks for. A rank tells Hustings
 * what it sends and waits for, and is told which message comes. The clock, the process id and
 * sleep are simulated. */
#ifndef HUSTINGS_MPI_H
#define HUSTINGS_MPI_H
#pragma GCC system_header

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int MPI_Comm, MPI_Datatype, MPI_Op, MPI_Request, MPI_Errhandler, MPI_Info, MPI_Group;
typedef int MPI_Win, MPI_File, MPI_Message;
typedef long MPI_Aint, MPI_Offset;
typedef struct MPI_Status { int MPI_SOURCE, MPI_TAG, MPI_ERROR, hx_bytes, hx_cancelled; } MPI_Status;
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);

#define MPI_VERSION 3
#define MPI_SUBVERSION 1
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
#define MPI_IN_PLACE ((void *)1)

/* Libraries disagree on what a rank of -1 means, so here it is an error. */
enum { MPI_SUCCESS, MPI_ERR_OTHER, MPI_ANY_TAG = -1, MPI_ANY_SOURCE = -2, MPI_PROC_NULL = -3 };
enum { MPI_UNDEFINED = -32766, MPI_BSEND_OVERHEAD = 96 };
enum { MPI_MAX_PROCESSOR_NAME = 128, MPI_MAX_ERROR_STRING = 512 };
enum { MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE };
#define MPI_COMM_NULL 0
#define MPI_COMM_WORLD 1
#define MPI_COMM_SELF 2
#define MPI_REQUEST_NULL 0
#define MPI_DATATYPE_NULL 0
#define MPI_INFO_NULL 0
#define MPI_ERRORS_ARE_FATAL 1
#define MPI_ERRORS_RETURN 2
enum { MPI_OP_NULL, MPI_MAX, MPI_MIN, MPI_SUM, MPI_PROD, MPI_LAND, MPI_LOR, MPI_LXOR, MPI_BAND,
       MPI_BOR, MPI_BXOR, MPI_MAXLOC, MPI_MINLOC, HX_OWN_OP };

/* A basic type is its kind and its size. A pair is a value and an int. */
enum { HX_INT = 0x100, HX_NATURAL = 0x200, HX_REAL = 0x400, HX_TEXT = 0x800, HX_RAW = 0x1000,
       HX_PAIR = 0x2000, HX_DERIVED = 0x4000 };
#define HX_TYPE(kind, type) ((MPI_Datatype)(kind + sizeof(type)))
#define MPI_CHAR HX_TYPE(HX_INT + HX_TEXT, char)
#define MPI_SIGNED_CHAR HX_TYPE(HX_INT, char)
#define MPI_UNSIGNED_CHAR HX_TYPE(HX_NATURAL, char)
#define MPI_BYTE HX_TYPE(HX_NATURAL + HX_RAW, char)
#define MPI_PACKED MPI_BYTE
#define MPI_C_BOOL MPI_UNSIGNED_CHAR
#define MPI_CXX_BOOL MPI_UNSIGNED_CHAR
#define MPI_SHORT HX_TYPE(HX_INT, short)
#define MPI_UNSIGNED_SHORT HX_TYPE(HX_NATURAL, short)
#define MPI_INT HX_TYPE(HX_INT, int)
#define MPI_INTEGER MPI_INT
#define MPI_UNSIGNED HX_TYPE(HX_NATURAL, int)
#define MPI_LONG HX_TYPE(HX_INT, long)
#define MPI_UNSIGNED_LONG HX_TYPE(HX_NATURAL, long)
#define MPI_LONG_LONG HX_TYPE(HX_INT, long long)
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_UNSIGNED_LONG_LONG HX_TYPE(HX_NATURAL, long long)
#define MPI_INT8_T MPI_SIGNED_CHAR
#define MPI_INT16_T MPI_SHORT
#define MPI_INT32_T MPI_INT
#define MPI_INT64_T MPI_LONG_LONG
#define MPI_UINT8_T MPI_UNSIGNED_CHAR
#define MPI_UINT16_T MPI_UNSIGNED_SHORT
#define MPI_UINT32_T MPI_UNSIGNED
#define MPI_UINT64_T MPI_UNSIGNED_LONG_LONG
#define MPI_FLOAT HX_TYPE(HX_REAL, float)
#define MPI_DOUBLE HX_TYPE(HX_REAL, double)
#define MPI_LONG_DOUBLE HX_TYPE(HX_REAL, long double)
#define MPI_2INT (HX_PAIR + MPI_INT)
#define MPI_SHORT_INT (HX_PAIR + MPI_SHORT)
#define MPI_LONG_INT (HX_PAIR + MPI_LONG)
#define MPI_FLOAT_INT (HX_PAIR + MPI_FLOAT)
#define MPI_DOUBLE_INT (HX_PAIR + MPI_DOUBLE)

/* What a rank holds. All the files of a program share it. */

enum { HX_MOST = 1024, HX_SENT = 1, HX_TICKS = 1024 };
/* A communicator has three contexts: its own, then these two. */
enum { HX_COLLECTIVE = 1, HX_RECEIPT = 2 };
typedef struct { int context, source, tag; } hx_pattern;
typedef struct { int context, size, rank, *world, dims, *extents, *periodic, *edges; } hx_comm;
typedef struct { long size, extent, align, *offsets; } hx_derived;
typedef struct {
  int used, done, count;
  hx_pattern from;
  void *buffer;
  MPI_Datatype type;
  MPI_Comm comm;
  MPI_Status status;
} hx_request;
typedef struct {
  int serving, in, out, printed, rank, size, seed, initialized, finalized, sends, line;
  const char *call, *file;
  char *input, said[4096];
  long room, length, now, reads, draws;
  int read_clock, comms, contexts, types, ops, pending, posted[HX_MOST];
  /* While polls are being failed: how many more, or below 0 for all. */
  int failing, repeated, kinds;
  long skip, failed, began, last;
  unsigned long seen[HX_MOST];
  hx_comm comm[HX_MOST];
  hx_derived type[HX_MOST];
  hx_request request[HX_MOST];
  MPI_User_function *op[HX_MOST];
} hx_process;
__attribute__((weak)) hx_process hx_;

/* The system's headers would take names, such as link and clock, that a program may use. */
int hx_fork(void) __asm__("fork");
int hx_waitpid(int, int *, int) __asm__("waitpid");
int hx_dup(int) __asm__("dup");
int hx_dup2(int, int) __asm__("dup2");
int hx_isatty(int) __asm__("isatty");
int hx_fileno(FILE *) __asm__("fileno");
int hx_ftruncate(int, long) __asm__("ftruncate");
long hx_lseek(int, long, int) __asm__("lseek");
long hx_read(int, void *, size_t) __asm__("read");
long hx_write(int, const void *, size_t) __asm__("write");
void hx_srandom(unsigned) __asm__("srandom");
void hx_exit(int) __asm__("_exit") __attribute__((noreturn));
#define HX static inline
#define HX_NEW(type, count) ((type *)calloc((size_t)(count) + 1, sizeof(type)))

/* Lines to and from Hustings. */

HX void hx_flush(void) {
  for (long done = 0, wrote; done < hx_.length; done += wrote)
    if ((wrote = hx_write(hx_.out, hx_.said + done, hx_.length - done)) <= 0) hx_exit(0);
  hx_.length = 0;
}

HX void hx_say(const char *format, ...) {
  va_list values;
  if (hx_.length > 3000) hx_flush();
  va_start(values, format);
  hx_.length += vsnprintf(hx_.said + hx_.length, 1000, format, values);
  va_end(values);
}

HX void hx_quote(const char *text, long length) {
  for (long i = 0; i < length; i++) {
    unsigned char c = text[i];
    hx_say(c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
  }
}

/* Each item is written at once, so that the parent can end the line if the rank dies. */
HX void hx_flag(const char *name, long value) {
  hx_say(",{\"%s\":%ld}", name, value);
  hx_flush();
}

HX void hx_listen(void) {
  long length = 0, got;
  do {
    if (length + 1 >= hx_.room) hx_.input = (char *)realloc(hx_.input, hx_.room = 2 * length + 65536);
    if ((got = hx_read(hx_.in, hx_.input + length, hx_.room - length - 1)) <= 0) hx_exit(0);
  } while (hx_.input[(length += got) - 1] != '\n');
  hx_.input[length] = 0;
  hx_say(hx_.input[0] == '[' ? "{\"do\":[0"
                             : "{\"escaped\":\"it is an MPI program, so give --leader-pattern\"}\n");
  hx_flush();
  if (hx_.input[0] != '[' || hx_.input[1] == ']') hx_exit(0);
}

HX void hx_end_line(void) {
  char text[1024];
  long end = hx_lseek(hx_.printed, 0, SEEK_END), got;
  hx_say("],\"out\":\"");
  hx_lseek(hx_.printed, end > 500000 ? end - 500000 : 0, SEEK_SET);
  while (end && (got = hx_read(hx_.printed, text, sizeof text)) > 0) hx_quote(text, got);
  if (end && hx_ftruncate(hx_.printed, 0) == 0) hx_lseek(hx_.printed, 0, SEEK_SET);
  hx_say("\"}\n");
  hx_flush();
}

HX void hx_stop_failing(void) {
  if (hx_.failing && hx_.repeated) hx_flag("waited", hx_.last - hx_.began);
  hx_.failing = 0;
}

HX void hx_where(void) {
  const char *slash = hx_.file ? __builtin_strrchr(hx_.file, '/') : NULL;
  const char *name = slash ? slash + 1 : hx_.file ? hx_.file : "";
  hx_say("\"at\":\"");
  hx_quote(name, __builtin_strlen(name));
  hx_say(":%d\"}", hx_.line);
  hx_flush();
}

/* Ends the rank. The kind is error, misaddressed, abort or unsupported. */
__attribute__((noreturn)) HX void hx_fail(const char *kind, const char *format, ...) {
  char text[500];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  hx_stop_failing();
  hx_say(",{\"%s\":\"%s\",", kind, text);
  hx_where();
  fflush(stdout);
  hx_exit(1);
}

HX void hx_require_no_input(void) {
  if (feof(stdin) && hx_.rank == 0 && !getenv("HUSTINGS_STDIN"))
    hx_fail("unsupported", "reads its input; name a file for that in HUSTINGS_STDIN");
}

HX void hx_ask(void) {
  fflush(stdout);
  hx_end_line();
  hx_listen();
  hx_.sends = hx_.reads = 0;
}

HX hx_comm *hx_add_comm(int context, int size) {
  if (++hx_.comms == HX_MOST) hx_fail("unsupported", "makes over %d communicators", HX_MOST);
  hx_comm *comm = &hx_.comm[hx_.comms];
  comm->context = context, comm->size = size, comm->world = HX_NEW(int, size);
  hx_.contexts = context + 3;
  return comm;
}

/* A program may send bytes that it never set, so each rank must find the same ones there. */
__attribute__((noinline)) static void hx_clear_stack(void) {
  char stack[16384];
  __builtin_memset(stack, 0, sizeof stack);
  __asm__ volatile("" : : "r"(stack) : "memory");
}

/* It comes before the program's own constructors, so each rank runs those too. */
__attribute__((constructor(101))) static void hx_serve(void) {
  if (hx_.serving++) return;
  if (hx_isatty(0)) {
    fputs("This was built for: hustings check --program CMD --leader-pattern REGEX\n", stderr);
    hx_exit(2);
  }
  FILE *printed = tmpfile();
  if (!printed) perror("tmpfile"), hx_exit(2);
  hx_.in = hx_dup(0), hx_.out = getenv("HUSTINGS_REPLIES") ? 3 : hx_dup(1), hx_.printed = hx_fileno(printed);
  for (int status, child;; hx_flag("end", status), hx_end_line()) {
    hx_listen();
    if (sscanf(hx_.input, "[%d,%d,%d", &hx_.rank, &hx_.size, &hx_.seed) != 3) hx_exit(0);
    if ((child = hx_fork()) == 0) break;
    if (child < 0 || hx_waitpid(child, &status, 0) < 0) perror("fork"), hx_exit(2);
  }
  const char *input = getenv("HUSTINGS_STDIN");
  FILE *file = fopen(input && hx_.rank == 0 ? input : "/dev/null", "r");
  if (!file) hx_fail("unsupported", "cannot read the file in HUSTINGS_STDIN");
  hx_dup2(hx_fileno(file), 0), hx_dup2(hx_.printed, 1), hx_dup2(hx_.printed, 2);
  hx_comm *world = hx_add_comm(0, hx_.size);
  for (int rank = 0; rank < hx_.size; rank++) world->world[rank] = rank;
  world->rank = hx_add_comm(3, 1)->world[0] = hx_.rank;
  hx_flag("cost", 4), hx_clear_stack();
}

/* Time and chance. The seed decides when the job starts, and the ranks start in one second. */

HX uint64_t hx_mix(uint64_t value) {
  value = (value + 0x9e3779b97f4a7c15u + ((uint64_t)hx_.seed << 32)) * 0xbf58476d1ce4e5b9u;
  value = (value ^ value >> 29) * 0x94d049bb133111ebu;
  return value ^ value >> 32;
}

HX void hx_note_clock(void) {
  if (!hx_.read_clock++) hx_flag("clock", 1);
}

/* In ticks. It speeds up while it is being watched, so that a timeout comes soon. */
HX long hx_clock(void) {
  hx_note_clock();
  hx_.now += 1 + hx_.reads++ / 16;
  return (long)((1700000000 + hx_mix(0) % 1000000) * HX_TICKS + hx_mix(1 + hx_.rank) % 16 * 32 +
                hx_.rank % 32 + hx_.now);
}

HX void hx_count_failure(void) {
  long most = hx_.skip == -1 ? 20000 : 20000000;
  if (hx_.skip < 0 && (++hx_.failed > most || hx_.now - hx_.began > 3600L * HX_TICKS))
    hx_flag("spins", 1), hx_ask();
}

HX int hx_sleep(double seconds) {
  long ticks = (long)(seconds * HX_TICKS + 0.999);
  hx_.now += ticks;
  if (hx_.failing) hx_count_failure();
  else if (ticks > 0) hx_flag("sleep", ticks), hx_ask();
  return 0;
}

/* Stands in for the library's function, unless the program has a variable of that name. */
#define HX_REPLACE(type, name, parameters)              \
  __asm__(".weak " #name "\n.set " #name ", hx_as_" #name); \
  __attribute__((weak, used)) type hx_as_##name parameters

HX_REPLACE(unsigned, sleep, (unsigned seconds)) { return hx_sleep(seconds); }
HX_REPLACE(int, usleep, (unsigned micros)) { return hx_sleep(micros / 1e6); }
HX_REPLACE(int, nanosleep, (const long *span, long *left)) { return hx_sleep(span[0] + span[1] / 1e9); }
HX_REPLACE(long, clock, (void)) { return hx_clock() % (1000000L * HX_TICKS) * 1000; }
HX_REPLACE(long, time, (long *into)) {
  long now = hx_clock() / HX_TICKS;
  return into ? *into = now : now;
}
HX_REPLACE(int, clock_gettime, (int which, long *into)) {
  long now = hx_clock();
  into[0] = now / HX_TICKS, into[1] = now % HX_TICKS * 976562 + hx_mix(1 + hx_.rank) % 976562;
  return 0;
}
HX_REPLACE(int, gettimeofday, (long *into, void *zone)) {
  hx_as_clock_gettime(0, into);
  into[1] /= 1000;
  return 0;
}
HX_REPLACE(int, getpid, (void)) {
  hx_note_clock();
  return 1000 + hx_mix(0) % 30000 + hx_.rank;
}
HX_REPLACE(void, srand, (unsigned seed)) {
  if (hx_.read_clock) hx_flag("chance", 1);
  hx_srandom(seed);
}
/* What std::random_device calls. */
HX_REPLACE(unsigned, _ZNSt13random_device9_M_getvalEv, (void *device)) {
  if (!hx_.draws++) hx_flag("chance", 1);
  return (unsigned)hx_mix(hx_.draws * HX_MOST + hx_.rank);
}

HX double MPI_Wtime(void) { return (double)hx_clock() / HX_TICKS; }
HX double MPI_Wtick(void) { return 1.0 / HX_TICKS; }

/* Datatypes. */

HX hx_derived hx_layout(MPI_Datatype type) {
  if (type >= HX_DERIVED && type < HX_DERIVED + hx_.types) return hx_.type[type - HX_DERIVED];
  if (type < HX_INT || type >= HX_DERIVED) hx_fail("error", "gives %s no datatype", hx_.call);
  long align = type & 0xff, size = type & HX_PAIR ? 2 * (align < 4 ? 4 : align) : align;
  hx_derived basic = {size, size, align, NULL};
  return basic;
}

HX char *hx_item(const void *buffer, long index, MPI_Datatype type) {
  return (char *)buffer + index * hx_layout(type).extent;
}

/* Where a byte of a message belongs. */
HX long hx_offset(const hx_derived *type, long byte) {
  return type->offsets ? byte / type->size * type->extent + type->offsets[byte % type->size] : byte;
}

HX void hx_copy(const void *from, int count, MPI_Datatype type, void *to, MPI_Datatype to_type) {
  if (from == MPI_IN_PLACE || to == MPI_IN_PLACE) return;
  hx_derived in = hx_layout(type), out = hx_layout(to_type);
  for (long i = 0; i < count * in.size; i++)
    ((char *)to)[hx_offset(&out, i)] = ((const char *)from)[hx_offset(&in, i)];
}

HX long double hx_get(const void *at, MPI_Datatype type) {
#define HX_AS(type) (long double)*(const type *)at
  int size = type & 0xff;
  if (type & HX_REAL) return size == 4 ? HX_AS(float) : size == 8 ? HX_AS(double) : HX_AS(long double);
  if (type & HX_INT)
    return size == 1 ? HX_AS(int8_t) : size == 2 ? HX_AS(int16_t) : size == 4 ? HX_AS(int32_t) : HX_AS(int64_t);
  return size == 1 ? HX_AS(uint8_t) : size == 2 ? HX_AS(uint16_t) : size == 4 ? HX_AS(uint32_t) : HX_AS(uint64_t);
}

HX int MPI_Type_create_struct(int count, const int *lengths, const MPI_Aint *places,
                              const MPI_Datatype *types, MPI_Datatype *made) {
  hx_derived whole = {0, 0, 1, NULL};
  for (int i = 0; i < count; i++) {
    hx_derived part = hx_layout(types[i]);
    long end = places[i] + lengths[i] * part.extent, size = lengths[i] * part.size;
    whole.offsets = (long *)realloc(whole.offsets, (whole.size + size + 1) * sizeof(long));
    for (long byte = 0; byte < size; byte++) whole.offsets[whole.size++] = places[i] + hx_offset(&part, byte);
    if (end > whole.extent) whole.extent = end;
    if (part.align > whole.align) whole.align = part.align;
  }
  whole.extent = (whole.extent + whole.align - 1) / whole.align * whole.align;
  if (hx_.types == HX_MOST) hx_fail("unsupported", "makes over %d datatypes", HX_MOST);
  hx_.type[hx_.types] = whole;
  *made = HX_DERIVED + hx_.types++;
  return 0;
}
HX int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *made) {
  MPI_Aint place = 0;
  return MPI_Type_create_struct(1, &count, &place, &type, made);
}
HX int MPI_Type_commit(MPI_Datatype *type) { return 0; }
HX int MPI_Type_free(MPI_Datatype *type) { return *type = MPI_DATATYPE_NULL; }
HX int MPI_Type_size(MPI_Datatype type, int *size) { return *size = (int)hx_layout(type).size, 0; }
HX int MPI_Get_address(const void *at, MPI_Aint *address) { return *address = (MPI_Aint)at, 0; }

/* Messages. */

HX hx_comm *hx_comm_of(MPI_Comm comm) {
  if (!hx_.initialized || hx_.finalized)
    hx_fail("error", "calls %s %s", hx_.call, hx_.finalized ? "after MPI_Finalize" : "before MPI_Init");
  if (comm < 1 || comm > hx_.comms) hx_fail("error", "gives %s no communicator", hx_.call);
  return &hx_.comm[comm];
}

HX int hx_world_rank(MPI_Comm comm, int rank) {
  hx_comm *in = hx_comm_of(comm);
  if (rank < 0 || rank >= in->size)
    hx_fail(rank < 0 ? "error" : "misaddressed", "gives %s the rank %d, but the ranks are 0 to %d",
            hx_.call, rank, in->size - 1);
  return in->world[rank];
}

/* A message's contents as people read them. Bytes and structs are taken for ints. */
HX void hx_show(const char *data, long bytes, MPI_Datatype type) {
  if (type & (HX_RAW | HX_DERIVED | HX_PAIR)) type = bytes % 4 ? MPI_UNSIGNED_CHAR : MPI_INT;
  if (type & HX_TEXT) {
    long length = 0;
    while (length < bytes && length < 200 && data[length]) length++;
    hx_say("\""), hx_quote(data, length), hx_say("\"");
    return;
  }
  hx_say("[");
  for (long i = 0, size = type & 0xff; i * size < bytes && i < 64; i++)
    hx_say(type & HX_REAL ? "%s\"%.10Lg\"" : "%s%.0Lf", i ? "," : "", hx_get(data + i * size, type));
  hx_say("]");
}

HX void hx_emit(const void *buffer, int count, MPI_Datatype type, int to, int context, int tag, int sync) {
  long bytes = count * hx_layout(type).size;
  if (count < 0) hx_fail("error", "gives %s the count %d", hx_.call, count);
  if (++hx_.sends > 10000) hx_fail("unsupported", "sends over 10,000 messages without waiting");
  char *data = HX_NEW(char, bytes);
  hx_copy(buffer, count, type, data, MPI_BYTE);
  hx_require_no_input(), hx_stop_failing();
  hx_say(",{\"send\":[%d,%d,%d,%d],\"call\":\"%s\",\"data\":\"", to, context, tag, sync, hx_.call);
  for (long i = 0; i < bytes; i++) hx_say("%02x", (unsigned char)data[i]);
  hx_say("\",\"shown\":"), hx_show(data, bytes, type), hx_say("}"), hx_flush();
  free(data);
}

HX hx_pattern hx_pattern_of(MPI_Comm comm, int context, int source, int tag) {
  hx_pattern from = {hx_comm_of(comm)->context + context, -1, tag};
  if (tag < MPI_ANY_TAG) hx_fail("error", "gives %s the tag %d", hx_.call, tag);
  if (source != MPI_ANY_SOURCE) from.source = hx_world_rank(comm, source);
  return from;
}

HX void hx_set_status(MPI_Status *status, int source, int tag, long bytes) {
  MPI_Status set = {source, tag, MPI_SUCCESS, (int)bytes, 0};
  if (status) *status = set;
}

HX MPI_Request hx_post(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, int context) {
  int slot = HX_SENT + 1;
  while (hx_.request[slot].used)
    if (++slot == HX_MOST) hx_fail("unsupported", "has over %d open receives", HX_MOST);
  hx_request *request = &hx_.request[slot];
  request->used = 1, request->done = source == MPI_PROC_NULL, request->comm = comm;
  request->buffer = buffer, request->count = count, request->type = type;
  hx_set_status(&request->status, MPI_PROC_NULL, MPI_ANY_TAG, 0);
  if (request->done) return slot;
  request->from = hx_pattern_of(comm, context, source, tag);
  return hx_.posted[hx_.pending++] = slot;
}

HX void hx_unpost(int place) {
  hx_.request[hx_.posted[place]].done = 1;
  for (hx_.pending--; place < hx_.pending; place++) hx_.posted[place] = hx_.posted[place + 1];
}

/* The posted receives in order, and then the probe. */
HX const hx_pattern *hx_wanted(int place, const hx_pattern *probe) {
  return place < hx_.pending ? &hx_.request[hx_.posted[place]].from : place == hx_.pending ? probe : NULL;
}

HX void hx_say_wanted(const char *name, const hx_pattern *probe) {
  const hx_pattern *from;
  hx_say(",{\"%s\":[", name);
  for (int i = 0; (from = hx_wanted(i, probe)); i++)
    hx_say("%s[%d,%d,%d]", i ? "," : "", from->context, from->source, from->tag);
  hx_say("],");
}

/* Whether to fail this poll. Hustings learns of each different one, until a loop of them ends. */
HX int hx_fails(const hx_pattern *probe) {
  if (hx_.skip >= 0) return hx_.skip-- > 0;
  unsigned long hash = 1;
  const hx_pattern *from;
  int kind = 0;
  for (int i = 0; (from = hx_wanted(i, probe)); i++)
    hash = ((hash * 1000003 + from->context) * 1000003 + from->source) * 1000003 + from->tag;
  while (kind < hx_.kinds && hx_.seen[kind] != hash) kind++;
  if (kind < hx_.kinds) {
    hx_.repeated = 1;
  } else if (hx_.repeated || kind == HX_MOST) {
    return 0;
  } else {
    hx_.seen[hx_.kinds++] = hash;
    hx_say_wanted("polled", probe), hx_say("\"after\":%d}", kind), hx_flush();
  }
  hx_.last = hx_.now;
  hx_count_failure();
  return 1;
}

/* Gives the message in the last line to the first receive that it fits, or shows it to the probe. */
HX int hx_deliver(MPI_Comm comm, MPI_Status *status) {
  int source, context, tag, sync, begins = 0, place = 0, rank = 0;
  const hx_pattern *from;
  sscanf(hx_.input, "[%*d,%d,%d,%d,%d,\"%n", &source, &context, &tag, &sync, &begins);
  const char *hex = hx_.input + begins;
  long bytes = (__builtin_strchr(hex, '"') - hex) / 2;
  while ((from = hx_wanted(place, NULL)) &&
         (from->context != context || (from->source >= 0 && from->source != source) ||
          (from->tag >= 0 && from->tag != tag)))
    place++;
  hx_request *request = from ? &hx_.request[hx_.posted[place]] : NULL;
  while (hx_.comm[request ? request->comm : comm].world[rank] != source) rank++;
  hx_set_status(request ? &request->status : status, rank, tag, bytes);
  if (!request) return hx_flag("peeked", 1), 1;
  hx_derived type = hx_layout(request->type);
  if (bytes > request->count * type.size)
    hx_fail("error", "has room for %ld bytes in %s, but rank %d sent %ld", request->count * type.size,
            hx_.call, source, bytes);
  for (long i = 0; i < bytes; i++) {
    char digits[] = {hex[2 * i], hex[2 * i + 1], 0};
    ((char *)request->buffer)[hx_offset(&type, i)] = (char)strtol(digits, NULL, 16);
  }
  hx_unpost(place);
  if (sync) hx_emit("", 0, MPI_BYTE, source, context + HX_RECEIPT, tag, 0);
  return 0;
}

/* Waits for one message: gives 1 if the probe saw it, 0 if a receive took it, -1 if a poll failed. */
HX int hx_await(const hx_pattern *needed, int probes, int polls, MPI_Comm comm, MPI_Status *status) {
  const hx_pattern *probe = probes ? needed : NULL;
  int promised = polls && hx_.failing && hx_.skip >= 0;
  if (polls && hx_.failing && hx_fails(probe)) return -1;
  if (!promised) {
    hx_require_no_input(), hx_stop_failing(), hx_say_wanted("wait", probe);
    if (needed) hx_say("\"needs\":[%d,%d,%d],", needed->context, needed->source, needed->tag);
    hx_say("\"polls\":%d,\"call\":\"%s\",", polls, hx_.call), hx_where(), hx_ask();
    if (polls) {
      hx_.failing = 1, hx_.skip = atol(hx_.input + 1), hx_.began = hx_.now;
      hx_.failed = hx_.kinds = hx_.repeated = 0;
      if (hx_fails(probe)) return -1;
    }
  }
  hx_.failing = 0;
  return hx_deliver(comm, status);
}

HX int hx_is_open(MPI_Request request) {
  if (request < 0 || request >= HX_MOST || (request > HX_SENT && !hx_.request[request].used))
    hx_fail("error", "gives %s no request", hx_.call);
  return request > HX_SENT && !hx_.request[request].done;
}

HX void hx_release(MPI_Request *request, MPI_Status *status) {
  hx_set_status(status, MPI_ANY_SOURCE, MPI_ANY_TAG, 0);
  if (*request > HX_SENT && status) *status = hx_.request[*request].status;
  hx_.request[*request].used = 0;
  *request = MPI_REQUEST_NULL;
}

HX int hx_all(int count, MPI_Request *requests, int polls, MPI_Status *statuses) {
  for (int i = 0; i < count; i++)
    while (hx_is_open(requests[i]))
      if (hx_await(&hx_.request[requests[i]].from, 0, polls, 0, NULL) < 0) return 0;
  for (int i = 0; i < count; i++) hx_release(&requests[i], statuses ? &statuses[i] : NULL);
  return 1;
}

HX int hx_any(int count, MPI_Request *requests, int polls, int *index, MPI_Status *status) {
  for (int open = 1; open;) {
    *index = MPI_UNDEFINED, open = 0;
    for (int i = 0; i < count; i++) {
      if (hx_is_open(requests[i])) open = 1;
      else if (requests[i]) return hx_release(&requests[*index = i], status), 1;
    }
    if (open && hx_await(NULL, 0, polls, 0, NULL) < 0) return 0;
  }
  return hx_set_status(status, MPI_ANY_SOURCE, MPI_ANY_TAG, 0), 1;
}

HX int hx_probe(int source, int tag, MPI_Comm comm, int polls, MPI_Status *status) {
  if (source == MPI_PROC_NULL) return hx_set_status(status, source, MPI_ANY_TAG, 0), 1;
  hx_pattern from = hx_pattern_of(comm, 0, source, tag);
  int seen = 0;
  while (!seen) seen = hx_await(&from, 1, polls, comm, status);
  return seen > 0;
}

HX MPI_Request hx_send(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, int sync) {
  if (to == MPI_PROC_NULL) return HX_SENT;
  if (tag < 0) hx_fail("error", "gives %s the tag %d", hx_.call, tag);
  hx_emit(buffer, count, type, hx_world_rank(comm, to), hx_comm_of(comm)->context, tag, sync);
  return sync ? hx_post(NULL, 0, MPI_BYTE, to, tag, comm, HX_RECEIPT) : HX_SENT;
}

#define HX_SEND const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm
#define HX_RECV void *into, int room, MPI_Datatype into_type, int source, int wanted
HX int MPI_Wait(MPI_Request *request, MPI_Status *status) { return !hx_all(1, request, 0, status); }
HX int MPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses) { return !hx_all(count, requests, 0, statuses); }
HX int MPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status) { return !hx_any(count, requests, 0, index, status); }
HX int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status) { return *flag = hx_all(1, request, 1, status), 0; }
HX int MPI_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses) { return *flag = hx_all(count, requests, 1, statuses), 0; }
HX int MPI_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status) { return *flag = hx_any(count, requests, 1, index, status), 0; }
HX int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) { return !hx_probe(source, tag, comm, 0, status); }
HX int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) { return *flag = hx_probe(source, tag, comm, 1, status), 0; }
HX int MPI_Isend(HX_SEND, MPI_Request *request) { return *request = hx_send(buffer, count, type, to, tag, comm, 0), 0; }
HX int MPI_Issend(HX_SEND, MPI_Request *request) { return *request = hx_send(buffer, count, type, to, tag, comm, 1), 0; }
HX int MPI_Irecv(HX_RECV, MPI_Comm comm, MPI_Request *request) { return *request = hx_post(into, room, into_type, source, wanted, comm, 0), 0; }
HX int MPI_Send(HX_SEND) { return !hx_send(buffer, count, type, to, tag, comm, 0); }
HX int MPI_Ssend(HX_SEND) {
  MPI_Request request = hx_send(buffer, count, type, to, tag, comm, 1);
  return MPI_Wait(&request, NULL);
}
HX int MPI_Recv(HX_RECV, MPI_Comm comm, MPI_Status *status) {
  MPI_Request request = hx_post(into, room, into_type, source, wanted, comm, 0);
  return MPI_Wait(&request, status);
}
HX int MPI_Sendrecv(const void *buffer, int count, MPI_Datatype type, int to, int tag, HX_RECV, MPI_Comm comm, MPI_Status *status) {
  MPI_Send(buffer, count, type, to, tag, comm);
  return MPI_Recv(into, room, into_type, source, wanted, comm, status);
}
HX int MPI_Sendrecv_replace(void *buffer, int count, MPI_Datatype type, int to, int tag, int source, int wanted, MPI_Comm comm, MPI_Status *status) {
  return MPI_Sendrecv(buffer, count, type, to, tag, buffer, count, type, source, wanted, comm, status);
}
HX int MPI_Cancel(MPI_Request *request) {
  for (int place = 0; place < hx_.pending; place++)
    if (hx_.posted[place] == *request) hx_unpost(place), hx_.request[*request].status.hx_cancelled = 1;
  return 0;
}
HX int MPI_Test_cancelled(const MPI_Status *status, int *flag) { return *flag = status->hx_cancelled, 0; }
HX int MPI_Request_free(MPI_Request *request) {
  if (!hx_is_open(*request)) hx_release(request, NULL);
  return *request = MPI_REQUEST_NULL;
}
HX int MPI_Get_count(const MPI_Status *status, MPI_Datatype type, int *count) {
  long size = hx_layout(type).size;
  return *count = !size ? 0 : status->hx_bytes % size ? MPI_UNDEFINED : (int)(status->hx_bytes / size), 0;
}
HX int MPI_Buffer_attach(void *buffer, int size) { return 0; }
HX int MPI_Buffer_detach(void *buffer, int *size) { return 0; }

/* Collectives, as messages to and from the root. A rank leaves one as soon as its part is done. */

HX int hx_collective_tag(int root) {
  unsigned hash = root;
  for (const char *letter = hx_.call; *letter; letter++) hash = hash * 131 + *letter;
  return hash % 1000000007;
}

HX void hx_give(const void *buffer, int count, MPI_Datatype type, int to, int root, MPI_Comm comm) {
  hx_emit(buffer, count, type, hx_world_rank(comm, to), hx_comm_of(comm)->context + HX_COLLECTIVE,
          hx_collective_tag(root), 0);
}

HX void hx_take(void *buffer, int count, MPI_Datatype type, int source, int root, MPI_Comm comm) {
  MPI_Status status;
  MPI_Request request = hx_post(buffer, count, type, source, MPI_ANY_TAG, comm, HX_COLLECTIVE);
  MPI_Wait(&request, &status);
  if (status.MPI_TAG != hx_collective_tag(root))
    hx_fail("error", "calls %s where rank %d calls another collective, or gives another root",
            hx_.call, hx_world_rank(comm, source));
}

HX int hx_is_root(int root, MPI_Comm comm) { return hx_world_rank(comm, root) == hx_.rank; }
#define HX_EACH(rank) for (int rank = 0; rank < hx_comm_of(comm)->size; rank++)

HX int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  if (!hx_is_root(root, comm)) return hx_take(buffer, count, type, root, root, comm), 0;
  HX_EACH(rank) if (rank != root) hx_give(buffer, count, type, rank, root, comm);
  return 0;
}

/* With no lists, each rank has `room` items, in order. */
HX int hx_gather(const void *buffer, int count, MPI_Datatype type, void *into, int room, const int *rooms,
                 const int *places, MPI_Datatype into_type, int root, MPI_Comm comm) {
  if (!hx_is_root(root, comm)) return hx_give(buffer, count, type, root, root, comm), 0;
  HX_EACH(rank) {
    char *part = hx_item(into, places ? places[rank] : rank * room, into_type);
    if (rank == root) hx_copy(buffer, count, type, part, into_type);
    else hx_take(part, rooms ? rooms[rank] : room, into_type, rank, root, comm);
  }
  return 0;
}

HX int hx_scatter(const void *buffer, int count, const int *counts, const int *places, MPI_Datatype type,
                  void *into, int room, MPI_Datatype into_type, int root, MPI_Comm comm) {
  if (!hx_is_root(root, comm)) return hx_take(into, room, into_type, root, root, comm), 0;
  HX_EACH(rank) {
    char *part = hx_item(buffer, places ? places[rank] : rank * count, type);
    if (rank == root) hx_copy(part, counts ? counts[rank] : count, type, into, into_type);
    else hx_give(part, counts ? counts[rank] : count, type, rank, root, comm);
  }
  return 0;
}

#define HX_PART const void *buffer, int count, MPI_Datatype type, void *into
HX int MPI_Gather(HX_PART, int room, MPI_Datatype into_type, int root, MPI_Comm comm) {
  return hx_gather(buffer, count, type, into, room, NULL, NULL, into_type, root, comm);
}
HX int MPI_Gatherv(HX_PART, const int *rooms, const int *places, MPI_Datatype into_type, int root, MPI_Comm comm) {
  return hx_gather(buffer, count, type, into, 0, rooms, places, into_type, root, comm);
}
HX int MPI_Scatter(HX_PART, int room, MPI_Datatype into_type, int root, MPI_Comm comm) {
  return hx_scatter(buffer, count, NULL, NULL, type, into, room, into_type, root, comm);
}
HX int MPI_Scatterv(const void *buffer, const int *counts, const int *places, MPI_Datatype type, void *into, int room, MPI_Datatype into_type, int root, MPI_Comm comm) {
  return hx_scatter(buffer, 0, counts, places, type, into, room, into_type, root, comm);
}
HX int MPI_Allgather(HX_PART, int room, MPI_Datatype into_type, MPI_Comm comm) {
  if (buffer == MPI_IN_PLACE)
    buffer = hx_item(into, hx_comm_of(comm)->rank * room, into_type), count = room, type = into_type;
  MPI_Gather(buffer, count, type, into, room, into_type, 0, comm);
  return MPI_Bcast(into, room * hx_comm_of(comm)->size, into_type, 0, comm);
}
HX int MPI_Allgatherv(HX_PART, const int *rooms, const int *places, MPI_Datatype into_type, MPI_Comm comm) {
  int own = hx_comm_of(comm)->rank;
  if (buffer == MPI_IN_PLACE) buffer = hx_item(into, places[own], into_type), count = rooms[own], type = into_type;
  MPI_Gatherv(buffer, count, type, into, rooms, places, into_type, 0, comm);
  HX_EACH(rank) MPI_Bcast(hx_item(into, places[rank], into_type), rooms[rank], into_type, 0, comm);
  return 0;
}
HX int MPI_Alltoall(HX_PART, int room, MPI_Datatype into_type, MPI_Comm comm) {
  if (buffer == MPI_IN_PLACE) buffer = into, count = room, type = into_type;
  HX_EACH(rank) hx_give(hx_item(buffer, rank * count, type), count, type, rank, 0, comm);
  HX_EACH(rank) hx_take(hx_item(into, rank * room, into_type), room, into_type, rank, 0, comm);
  return 0;
}
HX int MPI_Barrier(MPI_Comm comm) {
  char none;
  return MPI_Allgather(&none, 0, MPI_BYTE, &none, 0, MPI_BYTE, comm);
}

HX int MPI_Op_create(MPI_User_function *function, int commutes, MPI_Op *op) {
  if (hx_.ops == HX_MOST) hx_fail("unsupported", "makes over %d operations", HX_MOST);
  hx_.op[hx_.ops] = function;
  return *op = HX_OWN_OP + hx_.ops++, 0;
}
HX int MPI_Op_free(MPI_Op *op) { return *op = MPI_OP_NULL; }

/* As MPI defines it: into = from op into. */
HX void hx_combine(char *from, char *into, int count, MPI_Datatype type, MPI_Op op) {
  if (op >= HX_OWN_OP && op < HX_OWN_OP + hx_.ops) {
    hx_.op[op - HX_OWN_OP](from, into, &count, &type);
    return;
  }
  if (op < MPI_MAX || op > MPI_MINLOC || type & HX_DERIVED || !(type & HX_PAIR) != (op < MPI_MAXLOC) ||
      (type & HX_REAL && op >= MPI_LAND && op <= MPI_BXOR))
    hx_fail("error", "gives %s an operation that does not suit the datatype", hx_.call);
  for (long size = hx_layout(type).size; count-- > 0; from += size, into += size) {
    long double a = hx_get(from, type), b = hx_get(into, type), real = op == MPI_SUM ? a + b : a * b;
    uint64_t x = 0, y = 0;
    if (op == MPI_MAX || op == MPI_MIN || op >= MPI_MAXLOC) {
      int wins = op == MPI_MAX || op == MPI_MAXLOC ? a > b : a < b;
      if (wins || (type & HX_PAIR && a == b && *(int *)(from + size / 2) < *(int *)(into + size / 2)))
        __builtin_memcpy(into, from, size);
    } else if (type & HX_REAL) {
      if (size == 4) *(float *)into = (float)real;
      else if (size == 8) *(double *)into = (double)real;
      else *(long double *)into = real;
    } else {
      __builtin_memcpy(&x, from, size), __builtin_memcpy(&y, into, size);
      uint64_t results[] = {x + y, x * y, (uint64_t)(x && y), (uint64_t)(x || y), (uint64_t)(!x != !y), x & y, x | y, x ^ y};
      __builtin_memcpy(into, &results[op - MPI_SUM], size);
    }
  }
}

/* At the root, gives each rank's items combined with those of the ranks before it. */
HX char *hx_prefixes(const void *buffer, const void *into, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm) {
  char *all = HX_NEW(char, hx_comm_of(comm)->size * count * hx_layout(type).extent);
  MPI_Gather(buffer == MPI_IN_PLACE ? into : buffer, count, type, all, count, type, root, comm);
  HX_EACH(rank) if (rank && hx_is_root(root, comm))
    hx_combine(hx_item(all, (rank - 1) * count, type), hx_item(all, rank * count, type), count, type, op);
  return all;
}
HX int MPI_Reduce(const void *buffer, void *into, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm) {
  char *all = hx_prefixes(buffer, into, count, type, op, root, comm);
  if (hx_is_root(root, comm)) hx_copy(hx_item(all, (hx_comm_of(comm)->size - 1) * count, type), count, type, into, type);
  return free(all), 0;
}
HX int MPI_Allreduce(const void *buffer, void *into, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  MPI_Reduce(buffer, into, count, type, op, 0, comm);
  return MPI_Bcast(into, count, type, 0, comm);
}
HX int MPI_Scan(const void *buffer, void *into, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  char *all = hx_prefixes(buffer, into, count, type, op, 0, comm);
  MPI_Scatter(all, count, type, into, count, type, 0, comm);
  return free(all), 0;
}

/* Communicators. */

HX int MPI_Comm_rank(MPI_Comm comm, int *rank) { return *rank = hx_comm_of(comm)->rank, 0; }
HX int MPI_Comm_size(MPI_Comm comm, int *size) { return *size = hx_comm_of(comm)->size, 0; }
HX int MPI_Comm_free(MPI_Comm *comm) { return *comm = MPI_COMM_NULL; }
HX int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm *made) {
  int own[] = {colour, key, hx_.contexts}, *all = HX_NEW(int, 3 * hx_comm_of(comm)->size), size = 0, context = 0;
  MPI_Allgather(own, 3, MPI_INT, all, 3, MPI_INT, comm);
  HX_EACH(rank) size += all[3 * rank] == colour, context = all[3 * rank + 2] > context ? all[3 * rank + 2] : context;
  *made = MPI_COMM_NULL;
  if (colour == MPI_UNDEFINED) return free(all), 0;
  hx_comm *part = hx_add_comm(context, size);
  HX_EACH(rank) if (all[3 * rank] == colour) {
    int place = 0, its = all[3 * rank + 1];
    HX_EACH(other) place += all[3 * other] == colour && (all[3 * other + 1] < its || (all[3 * other + 1] == its && other < rank));
    if ((part->world[place] = hx_world_rank(comm, rank)) == hx_.rank) part->rank = place;
  }
  return *made = hx_.comms, free(all), 0;
}
HX int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *made) {
  hx_comm copy = *hx_comm_of(comm);
  MPI_Comm_split(comm, 0, 0, made);
  copy.context = hx_.comm[*made].context;
  return hx_.comm[*made] = copy, 0;
}

HX int *hx_kept(const int *values, int count) {
  return (int *)__builtin_memcpy(HX_NEW(int, count), values, count * sizeof(int));
}
HX hx_comm *hx_first_ranks(MPI_Comm comm, int count, MPI_Comm *made) {
  hx_world_rank(comm, count - 1);
  MPI_Comm_split(comm, hx_comm_of(comm)->rank < count ? 0 : MPI_UNDEFINED, 0, made);
  return &hx_.comm[*made];
}
HX int MPI_Cart_create(MPI_Comm comm, int dims, const int *extents, const int *periodic, int reorder, MPI_Comm *made) {
  int count = 1;
  for (int dim = 0; dim < dims; dim++) count *= extents[dim];
  hx_comm *grid = hx_first_ranks(comm, count, made);
  return grid->dims = dims, grid->extents = hx_kept(extents, dims), grid->periodic = hx_kept(periodic, dims), 0;
}
HX int hx_shifted(const hx_comm *grid, int dim, int by) {
  if (dim < 0 || dim >= grid->dims) hx_fail("error", "gives %s no dimension of a grid", hx_.call);
  int stride = 1, extent = grid->extents[dim];
  for (int later = dim + 1; later < grid->dims; later++) stride *= grid->extents[later];
  int at = grid->rank / stride % extent, to = ((at + by) % extent + extent) % extent;
  return to == at + by || grid->periodic[dim] ? grid->rank + (to - at) * stride : MPI_PROC_NULL;
}
HX int MPI_Cart_shift(MPI_Comm comm, int dim, int by, int *source, int *to) {
  return *source = hx_shifted(hx_comm_of(comm), dim, -by), *to = hx_shifted(hx_comm_of(comm), dim, by), 0;
}
HX int MPI_Graph_create(MPI_Comm comm, int count, const int *ends, const int *edges, int reorder, MPI_Comm *made) {
  hx_comm *graph = hx_first_ranks(comm, count, made);
  return graph->extents = hx_kept(ends, count), graph->edges = hx_kept(edges, ends[count - 1]), 0;
}
HX int MPI_Graph_neighbors_count(MPI_Comm comm, int rank, int *count) {
  hx_world_rank(comm, rank);
  if (!hx_.comm[comm].edges) hx_fail("error", "gives %s no graph", hx_.call);
  return *count = hx_.comm[comm].extents[rank] - (rank ? hx_.comm[comm].extents[rank - 1] : 0), 0;
}
HX int MPI_Graph_neighbors(MPI_Comm comm, int rank, int room, int *into) {
  int count;
  MPI_Graph_neighbors_count(comm, rank, &count);
  for (int i = 0; i < count && i < room; i++) into[i] = hx_.comm[comm].edges[hx_.comm[comm].extents[rank] - count + i];
  return 0;
}

/* Beginning and ending. */

HX int MPI_Init(int *argc, char ***argv) { return hx_.initialized = 1, 0; }
HX int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  if (required > MPI_THREAD_FUNNELED) hx_fail("unsupported", "asks MPI_Init_thread for calls from threads");
  return *provided = required, MPI_Init(argc, argv);
}
HX int MPI_Initialized(int *flag) { return *flag = hx_.initialized, 0; }
HX int MPI_Finalized(int *flag) { return *flag = hx_.finalized, 0; }
HX int MPI_Finalize(void) {
  hx_comm_of(MPI_COMM_WORLD), hx_require_no_input(), hx_stop_failing();
  return hx_flag("finalized", hx_.finalized = 1), 0;
}
HX int MPI_Abort(MPI_Comm comm, int code) { hx_require_no_input(), hx_fail("abort", "%d", code); }
HX int MPI_Get_processor_name(char *name, int *length) { return *length = sprintf(name, "hustings"), 0; }
HX int MPI_Error_string(int code, char *text, int *length) { return *length = sprintf(text, "error %d", code), 0; }
HX int MPI_Error_class(int code, int *kind) { return *kind = code, 0; }
HX int MPI_Get_version(int *major, int *minor) { return *major = MPI_VERSION, *minor = MPI_SUBVERSION, 0; }
HX int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) { return 0; }

/* Each call notes its name and place, for what Hustings reports. */

HX void hx_at(const char *call, const char *file, int line) { hx_.call = call, hx_.file = file, hx_.line = line; }
#define HX_AT(name) (hx_at(#name, __FILE__, __LINE__), name)
#define HX_AS_CALL(name, same) (hx_at(#name, __FILE__, __LINE__), same)
#define MPI_Send(...) HX_AT(MPI_Send)(__VA_ARGS__)
#define MPI_Ssend(...) HX_AT(MPI_Ssend)(__VA_ARGS__)
#define MPI_Isend(...) HX_AT(MPI_Isend)(__VA_ARGS__)
#define MPI_Issend(...) HX_AT(MPI_Issend)(__VA_ARGS__)
#define MPI_Recv(...) HX_AT(MPI_Recv)(__VA_ARGS__)
#define MPI_Irecv(...) HX_AT(MPI_Irecv)(__VA_ARGS__)
#define MPI_Sendrecv(...) HX_AT(MPI_Sendrecv)(__VA_ARGS__)
#define MPI_Sendrecv_replace(...) HX_AT(MPI_Sendrecv_replace)(__VA_ARGS__)
#define MPI_Probe(...) HX_AT(MPI_Probe)(__VA_ARGS__)
#define MPI_Iprobe(...) HX_AT(MPI_Iprobe)(__VA_ARGS__)
#define MPI_Wait(...) HX_AT(MPI_Wait)(__VA_ARGS__)
#define MPI_Waitall(...) HX_AT(MPI_Waitall)(__VA_ARGS__)
#define MPI_Waitany(...) HX_AT(MPI_Waitany)(__VA_ARGS__)
#define MPI_Test(...) HX_AT(MPI_Test)(__VA_ARGS__)
#define MPI_Testall(...) HX_AT(MPI_Testall)(__VA_ARGS__)
#define MPI_Testany(...) HX_AT(MPI_Testany)(__VA_ARGS__)
#define MPI_Barrier(...) HX_AT(MPI_Barrier)(__VA_ARGS__)
#define MPI_Bcast(...) HX_AT(MPI_Bcast)(__VA_ARGS__)
#define MPI_Gather(...) HX_AT(MPI_Gather)(__VA_ARGS__)
#define MPI_Gatherv(...) HX_AT(MPI_Gatherv)(__VA_ARGS__)
#define MPI_Scatter(...) HX_AT(MPI_Scatter)(__VA_ARGS__)
#define MPI_Scatterv(...) HX_AT(MPI_Scatterv)(__VA_ARGS__)
#define MPI_Allgather(...) HX_AT(MPI_Allgather)(__VA_ARGS__)
#define MPI_Allgatherv(...) HX_AT(MPI_Allgatherv)(__VA_ARGS__)
#define MPI_Alltoall(...) HX_AT(MPI_Alltoall)(__VA_ARGS__)
#define MPI_Reduce(...) HX_AT(MPI_Reduce)(__VA_ARGS__)
#define MPI_Allreduce(...) HX_AT(MPI_Allreduce)(__VA_ARGS__)
#define MPI_Scan(...) HX_AT(MPI_Scan)(__VA_ARGS__)
#define MPI_Comm_rank(...) HX_AT(MPI_Comm_rank)(__VA_ARGS__)
#define MPI_Comm_size(...) HX_AT(MPI_Comm_size)(__VA_ARGS__)
#define MPI_Comm_split(...) HX_AT(MPI_Comm_split)(__VA_ARGS__)
#define MPI_Comm_dup(...) HX_AT(MPI_Comm_dup)(__VA_ARGS__)
#define MPI_Cart_create(...) HX_AT(MPI_Cart_create)(__VA_ARGS__)
#define MPI_Cart_shift(...) HX_AT(MPI_Cart_shift)(__VA_ARGS__)
#define MPI_Graph_create(...) HX_AT(MPI_Graph_create)(__VA_ARGS__)
#define MPI_Graph_neighbors(...) HX_AT(MPI_Graph_neighbors)(__VA_ARGS__)
#define MPI_Graph_neighbors_count(...) HX_AT(MPI_Graph_neighbors_count)(__VA_ARGS__)
#define MPI_Init(...) HX_AT(MPI_Init)(__VA_ARGS__)
#define MPI_Init_thread(...) HX_AT(MPI_Init_thread)(__VA_ARGS__)
#define MPI_Finalize(...) HX_AT(MPI_Finalize)(__VA_ARGS__)
#define MPI_Abort(...) HX_AT(MPI_Abort)(__VA_ARGS__)
#define MPI_Bsend(...) HX_AS_CALL(MPI_Bsend, MPI_Send)(__VA_ARGS__)
#define MPI_Rsend(...) HX_AS_CALL(MPI_Rsend, MPI_Send)(__VA_ARGS__)
#define MPI_Ibsend(...) HX_AS_CALL(MPI_Ibsend, MPI_Isend)(__VA_ARGS__)
#define MPI_Irsend(...) HX_AS_CALL(MPI_Irsend, MPI_Isend)(__VA_ARGS__)

/* These fail with their names if they are reached. Any other call does not link. */

#ifdef __cplusplus
#define HX_ANYTHING ...
#else
#define HX_ANYTHING
#endif
#define HX_NO(name) \
  HX int MPI_##name(HX_ANYTHING) { hx_at("", NULL, 0), hx_fail("unsupported", "calls MPI_" #name); }
HX_NO(Accumulate) HX_NO(Alltoallv) HX_NO(Cart_coords) HX_NO(Cart_rank) HX_NO(Comm_create)
HX_NO(Comm_group) HX_NO(Comm_spawn) HX_NO(Dims_create) HX_NO(Exscan) HX_NO(File_close)
HX_NO(File_open) HX_NO(File_read) HX_NO(File_write) HX_NO(Get) HX_NO(Group_free) HX_NO(Group_incl)
HX_NO(Iallgather) HX_NO(Iallreduce) HX_NO(Ibarrier) HX_NO(Ibcast) HX_NO(Igather) HX_NO(Improbe)
HX_NO(Ireduce) HX_NO(Mprobe) HX_NO(Mrecv) HX_NO(Pack) HX_NO(Put) HX_NO(Recv_init)
HX_NO(Reduce_scatter) HX_NO(Send_init) HX_NO(Start) HX_NO(Startall) HX_NO(Testsome)
HX_NO(Type_create_resized) HX_NO(Type_indexed) HX_NO(Type_vector) HX_NO(Unpack) HX_NO(Waitsome)
HX_NO(Win_allocate) HX_NO(Win_create) HX_NO(Win_fence) HX_NO(Win_free) HX_NO(Win_lock)
HX_NO(Win_unlock)
#undef HX

#ifdef __cplusplus
}
#endif
#endif
