// Lets Hustings run an election written in Go 1.18 or later. Copy this file next to yours.
//
//	type Mine struct{ HustingsNode }
//
//	func (n *Mine) OnStart()                              {}
//	func (n *Mine) OnMessage(message Message, sender int) {} // any type that JSON can carry
//
//	func main() { hustings.Run(new(Mine), map[string]any{"winner": "max"}) }
//
// Then: go build -o node *.go && hustings check --program ./node
//
// Whatever the program prints goes to stderr. Every name here begins with "hustings", so that none
// clashes with yours.

package main

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"sort"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"
	"unsafe"
)

// HustingsNode is embedded in your node. The node's other fields, and all that they refer to, are
// its state. Tag a log or a counter `hustings:"-"` to leave it out, or write `Snapshot() any`.
type HustingsNode struct {
	ID         int
	Peers      []int // the id on each port
	Members    []int // all ids, ascending
	Parameters map[string]int
	Init       map[string]any // the whole line
	Port       int            // of the message or link notice that is being handled, or -1
	Reaches    []int          // in a property, the ids to which the node has a working link

	Leader    int // an id, or hustings.None
	Candidate bool
	Term      int  // reported if the node declares "per-term"
	Votes     bool // under a quorum, clear it in Setup if the node does not count towards it
	Stands    bool // or if it may not lead

	stored json.RawMessage
	ports  []int // Peers as it was given
}

// Setup gives a fresh node its fields.
func (n *HustingsNode) Setup() {}

// OnTimeout is called when a timer fires.
func (n *HustingsNode) OnTimeout(name string) { panic("define OnTimeout(name string)") }

// OnLinkDown is called when a link has failed, or the neighbour has crashed.
func (n *HustingsNode) OnLinkDown(peer int) {}

// OnLinkUp is called when a link has formed, or the neighbour has recovered.
func (n *HustingsNode) OnLinkUp(peer int) {}

// OnRound is called when a synchronous round ends.
func (n *HustingsNode) OnRound() {}

// Predecessor is, on a ring, the id of the node before.
func (n *HustingsNode) Predecessor() int { return n.ports[0] }

// Successor is, on a ring, the id of the next node.
func (n *HustingsNode) Successor() int { return n.ports[1] }

// Send sends a value, as JSON, to the neighbour with that id.
func (n *HustingsNode) Send(peer int, message any) {
	send := hustingsSend{To: &peer, Message: hustings.marshal(message), peer: peer}
	hustings.reply.Send = append(hustings.reply.Send, send)
}

// SendOn sends on a port, which tells apart two links to one neighbour.
func (n *HustingsNode) SendOn(port int, message any) {
	send := hustingsSend{Port: &port, Message: hustings.marshal(message)}
	if port >= 0 && port < len(n.ports) {
		send.peer = n.ports[port]
	}
	hustings.reply.Send = append(hustings.reply.Send, send)
}

// Broadcast sends on every port, or on all but those given.
func (n *HustingsNode) Broadcast(message any, exceptPorts ...int) {
ports:
	for port := range n.ports {
		for _, except := range exceptPorts {
			if port == except {
				continue ports
			}
		}
		n.SendOn(port, message)
	}
}

// SetTimer sets a timer that fires once, replacing any of that name. Two delays give a range.
func (n *HustingsNode) SetTimer(name string, delay int, longest ...int) {
	hustings.forget(name)
	if hustings.reply.Set[name] = delay; len(longest) > 0 {
		hustings.reply.Set[name] = append([]int{delay}, longest...)
	}
}

// SetPeriodic sets, or puts off, a timer that repeats, such as a heartbeat or its watchdog.
func (n *HustingsNode) SetPeriodic(name string, period int) {
	hustings.forget(name)
	hustings.reply.Periodic[name] = period
}

// CancelTimer stops a timer, if it is running.
func (n *HustingsNode) CancelTimer(name string) {
	hustings.forget(name)
	hustings.cancelled[name] = true
}

// Choose gives 0 to outcomes-1, each equally likely. A check tries them all.
func (n *HustingsNode) Choose(outcomes int) int {
	return hustings.consult(map[string]any{"choose": outcomes}).Value
}

// Now is the time since the run began. A check has no clock, so it is for runs and campaigns.
func (n *HustingsNode) Now() int {
	return hustings.consult(map[string]any{"clock": true, "at": hustings.caller(2)}).Now
}

// Store puts a value on disk, as JSON. It is all that a restart keeps, and nil erases it.
func (n *HustingsNode) Store(value any) { n.stored = hustings.marshal(value) }

// Load reads the disk into a pointer, and says whether there was anything on it.
func (n *HustingsNode) Load(into any) bool {
	if n.stored == nil || string(n.stored) == "null" {
		return false
	}
	hustings.must(json.Unmarshal(n.stored, into))
	return true
}

func (n *HustingsNode) hustingsNode() *HustingsNode { return n }

// hustingsHandlers lacks OnMessage, whose message is of the node's own type.
type hustingsHandlers interface {
	Setup()
	OnStart()
	OnTimeout(name string)
	OnLinkDown(peer int)
	OnLinkUp(peer int)
	OnRound()
	hustingsNode() *HustingsNode
}

type hustingsRequest struct {
	Type, Name                 string
	ID, From, Peer, Value, Now int
	Port                       int
	Peers, Members, Reaches    []int
	Parameters                 map[string]int
	Message, Stored, State     json.RawMessage
	Nodes                      []hustingsRequest
	Leader                     *int
	Live, Candidate            bool
}

type hustingsSend struct {
	To      *int            `json:"to,omitempty"`
	Port    *int            `json:"port,omitempty"`
	Message json.RawMessage `json:"message"`
	peer    int
}

type hustingsReply struct {
	Send      []hustingsSend  `json:"send,omitempty"`
	Set       map[string]any  `json:"set,omitempty"`
	Periodic  map[string]int  `json:"periodic,omitempty"`
	Cancel    []string        `json:"cancel,omitempty"`
	Leader    *int            `json:"leader"`
	Candidate bool            `json:"candidate"`
	Term      *int            `json:"term,omitempty"`
	Stored    json.RawMessage `json:"stored,omitempty"`
	State     json.RawMessage `json:"state,omitempty"`
	View      json.RawMessage `json:"view,omitempty"`
	Declares  map[string]any  `json:"declares,omitempty"`
	Votes     *bool           `json:"votes,omitempty"`
	Stands    *bool           `json:"stands,omitempty"`
}

type hustingsHelper struct {
	None int // no leader

	in         *bufio.Reader
	out        *os.File
	line       []byte
	declares   map[string]any
	kinds      map[string]string
	tests      map[string]reflect.Value
	given      hustingsRequest
	reply      hustingsReply
	cancelled  map[string]bool
	judging    bool
	warned     map[string]bool
	goroutines int
	twin       *rand.Rand // keeps step with math/rand for as long as nobody else draws from that
}

var hustings = func() *hustingsHelper {
	out, _ := syscall.Dup(1)
	syscall.Close(1)
	syscall.Dup(2) // It takes the lowest free number, which is now that of stdout.
	return &hustingsHelper{
		None:   -1,
		in:     bufio.NewReaderSize(os.Stdin, 1<<16),
		out:    os.NewFile(uintptr(out), "replies"),
		kinds:  map[string]string{},
		tests:  map[string]reflect.Value{},
		warned: map[string]bool{},
	}
}()

// Always declares a func(nodes []*Mine) bool that is true of the live nodes in every state.
func (h *hustingsHelper) Always(name string, test any) { h.declare("always", name, test) }

// Eventually declares one that is true for good once the network has settled.
func (h *hustingsHelper) Eventually(name string, test any) { h.declare("eventually", name, test) }

// Sometimes declares one that is true in some state.
func (h *hustingsHelper) Sometimes(name string, test any) { h.declare("sometimes", name, test) }

func (h *hustingsHelper) declare(kind, name string, test any) {
	if h.kinds[name] != "" {
		panic("there are two properties named " + name)
	}
	h.kinds[name], h.tests[name] = kind, reflect.ValueOf(test)
}

// Digest stands in a Snapshot for all that a value holds, unexported fields too, but for the fields
// of the names given. It suits a library's object, whose fields cannot be tagged.
func (h *hustingsHelper) Digest(value any, leftOut ...string) string {
	w := hustingsWriter{leftOut: leftOut}
	if w.write(reflect.ValueOf(value), -1, ""); w.unread != "" {
		panic("Digest cannot read " + w.unread)
	}
	sum := sha256.Sum256(w.Bytes())
	return hex.EncodeToString(sum[:12])
}

// Run plays nodes of this type, one after another, until Hustings has finished. It is given their
// assumptions and promises, such as {"winner": "max"}, or nil.
func (h *hustingsHelper) Run(sample hustingsHandlers, declares map[string]any) {
	defer h.explainPanic()
	kind := reflect.TypeOf(sample).Elem()
	h.validate(sample)
	h.declares = map[string]any{}
	for name, value := range declares {
		h.declares[name] = value
	}
	if len(h.kinds) > 0 {
		h.declares["properties"] = h.kinds
	}
	escape := hustingsScan(filepath.Dir(h.source()), kind.Name())
	// On one thread, a goroutine that a handler starts is still there when the handler returns.
	runtime.GOMAXPROCS(1)
	h.goroutines = runtime.NumGoroutine()
	rand.Seed(1)
	if h.twin = rand.New(rand.NewSource(1)); h.twin.Int63() != rand.Int63() {
		h.twin = nil // Since Go 1.24, Seed does nothing.
	}
	var node hustingsHandlers
	for {
		request := h.read()
		if escape != "" {
			h.escape(escape)
		}
		h.reply = hustingsReply{Set: map[string]any{}, Periodic: map[string]int{}}
		h.cancelled = map[string]bool{}
		if h.judging = request.Type == "property"; h.judging {
			h.write(map[string]bool{"holds": h.holds(kind, request)})
			continue
		}
		if request.Type == "init" {
			node = h.create(kind, request)
		}
		h.handle(node, request)
		h.finish(node, request.Type == "init")
	}
}

// explainPanic is brief, since Hustings shows only the last lines of stderr.
func (h *hustingsHelper) explainPanic() {
	problem := recover()
	if problem == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "panic:", problem)
	calls := make([]uintptr, 64)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for shown, more := 0, true; more && shown < 8; {
		var frame runtime.Frame
		frame, more = frames.Next()
		from, _, _ := strings.Cut(frame.Function, ".")
		if frame.File != h.source() && from != "runtime" && from != "reflect" {
			fmt.Fprintf(os.Stderr, "  %s:%d %s\n", filepath.Base(frame.File), frame.Line, frame.Function)
			shown++
		}
	}
	os.Exit(2)
}

func (h *hustingsHelper) validate(sample hustingsHandlers) {
	value := reflect.ValueOf(sample)
	kind := value.Type().Elem()
	if !value.Elem().IsZero() {
		panic("each node begins empty: give Run new(" + kind.Name() + "), and set fields in Setup")
	}
	on := value.MethodByName("OnMessage")
	if !on.IsValid() || on.Type().NumIn() != 2 || on.Type().In(1) != reflect.TypeOf(0) {
		panic("define OnMessage(message YourType, sender int)")
	}
	for _, name := range []string{"Leader", "Candidate", "Term"} {
		field, ok := kind.FieldByName(name)
		if !ok || kind.FieldByIndex(field.Index[:len(field.Index)-1]).Name != "HustingsNode" {
			panic("the field " + name + " hides HustingsNode's, which is the one that is judged")
		}
	}
	wanted := reflect.FuncOf(
		[]reflect.Type{reflect.SliceOf(value.Type())}, []reflect.Type{reflect.TypeOf(true)}, false)
	for name, test := range h.tests {
		if !test.IsValid() || test.Type() != wanted {
			panic("the property " + name + " must be a " + wanted.String())
		}
	}
}

func (h *hustingsHelper) create(kind reflect.Type, init hustingsRequest) hustingsHandlers {
	init.Parameters = h.parameters(init.Parameters)
	h.given = init
	node := reflect.New(kind).Interface().(hustingsHandlers)
	n := node.hustingsNode()
	*n = HustingsNode{
		ID:         init.ID,
		Peers:      append([]int{}, init.Peers...),
		Members:    append([]int{}, init.Members...),
		Parameters: h.parameters(init.Parameters),
		Leader:     h.None,
		Votes:      true,
		Stands:     true,
		stored:     init.Stored,
		ports:      init.Peers,
	}
	h.must(json.Unmarshal(h.line, &n.Init))
	delete(n.Init, "stored")
	return node
}

// parameters gives the declared defaults, with those that were set in their place.
func (h *hustingsHelper) parameters(set map[string]int) map[string]int {
	all := map[string]int{}
	if declared := h.declares["parameters"]; declared != nil {
		h.must(json.Unmarshal(h.marshal(declared), &all))
	}
	for name, value := range set {
		all[name] = value
	}
	return all
}

func (h *hustingsHelper) handle(node hustingsHandlers, request hustingsRequest) {
	node.hustingsNode().Port = request.Port
	switch request.Type {
	case "init":
		node.Setup()
	case "start":
		node.OnStart()
	case "receive":
		on := reflect.ValueOf(node).MethodByName("OnMessage")
		message := reflect.New(on.Type().In(0))
		h.must(json.Unmarshal(request.Message, message.Interface()))
		on.Call([]reflect.Value{message.Elem(), reflect.ValueOf(request.From)})
	case "timeout":
		node.OnTimeout(request.Name)
	case "link-down":
		node.OnLinkDown(request.Peer)
	case "link-up":
		node.OnLinkUp(request.Peer)
	case "round":
		node.OnRound()
	default:
		panic("unknown input " + request.Type)
	}
}

func (h *hustingsHelper) finish(node hustingsHandlers, isInit bool) {
	h.requireNoEscape()
	n, reply := node.hustingsNode(), &h.reply
	// Only the order on each link matters, and a loop over a map sends in a new order every time.
	sort.SliceStable(reply.Send, func(i, j int) bool { return reply.Send[i].peer < reply.Send[j].peer })
	for name := range h.cancelled {
		reply.Cancel = append(reply.Cancel, name)
	}
	sort.Strings(reply.Cancel)
	if n.Leader != h.None {
		reply.Leader = &n.Leader
	}
	reply.Candidate, reply.Stored, reply.State = n.Candidate, n.stored, h.state(node)
	leadership := h.declares["leadership"]
	if leadership == "per-term" {
		reply.Term = &n.Term
	}
	if len(h.tests) > 0 {
		reply.View = h.view(node)
	}
	if isInit {
		reply.Declares = h.declares
		if h.declares["quorum"] == true || leadership == "per-term" || leadership == "exclusive" {
			reply.Votes, reply.Stands = &n.Votes, &n.Stands
		}
	}
	h.write(reply)
}

func (h *hustingsHelper) forget(timer string) {
	delete(h.reply.Set, timer)
	delete(h.reply.Periodic, timer)
	delete(h.cancelled, timer)
}

// marshal refuses a value of which JSON would silently drop a part.
func (h *hustingsHelper) marshal(value any) json.RawMessage {
	text, err := json.Marshal(value)
	h.must(err)
	if field := hustingsUnexported(reflect.ValueOf(value)); field != "" {
		panic("JSON leaves out the field " + field + ": begin its name with a capital")
	}
	return text
}

func hustingsUnexported(v reflect.Value) (found string) {
	if v.IsValid() && v.CanInterface() {
		switch v.Interface().(type) {
		case json.Marshaler, encoding.TextMarshaler:
			return ""
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return hustingsUnexported(v.Elem())
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && found == ""; i++ {
			found = hustingsUnexported(v.Index(i))
		}
	case reflect.Map:
		for each := v.MapRange(); each.Next() && found == ""; {
			found = hustingsUnexported(each.Value())
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && found == ""; i++ {
			switch field := v.Type().Field(i); {
			case field.Tag.Get("json") == "-":
			case field.IsExported() || field.Anonymous:
				found = hustingsUnexported(v.Field(i))
			case !v.Field(i).IsZero():
				found = v.Type().Name() + "." + field.Name
			}
		}
	}
	return found
}

// The protocol.

func (h *hustingsHelper) read() hustingsRequest {
	var err error
	if h.line, err = h.in.ReadBytes('\n'); err == io.EOF {
		os.Exit(0)
	}
	h.must(err)
	request := hustingsRequest{Port: -1}
	h.must(json.Unmarshal(h.line, &request))
	return request
}

func (h *hustingsHelper) write(answer any) {
	h.must(json.NewEncoder(h.out).Encode(answer))
}

// consult asks Hustings in the middle of an input.
func (h *hustingsHelper) consult(question map[string]any) hustingsRequest {
	if h.judging {
		h.escape(h.caller(3) + ": a property cannot use chance or the clock")
	}
	h.requireNoEscape()
	h.write(question)
	return h.read()
}

func (h *hustingsHelper) must(err error) {
	if err != nil {
		panic(err)
	}
}

// Reading a node's state.

// state is nil if some of it cannot be read.
func (h *hustingsHelper) state(node hustingsHandlers) json.RawMessage {
	var w hustingsWriter
	if own, ok := node.(interface{ Snapshot() any }); ok {
		w.isTrusted = true
		w.write(reflect.ValueOf(own.Snapshot()), -1, "")
	} else {
		w.write(reflect.ValueOf(node), -1, "")
	}
	if w.unread == "" {
		return w.Bytes()
	}
	if !h.warned[w.unread] {
		h.warned[w.unread] = true
		fmt.Fprintf(os.Stderr, "hustings: giving no state, as it cannot be read (%s); "+
			"tag the field `hustings:\"-\"` if it holds none, or write Snapshot()\n", w.unread)
	}
	return nil
}

// hustingsWriter writes a value as JSON that is the same in every process.
type hustingsWriter struct {
	bytes.Buffer
	leftOut   []string
	isTrusted bool // It is the user's snapshot, whose own types are no part of the state.
	isView    bool
	unread    string
	paths     []hustingsPath
	seen      map[hustingsPlace]int
	outermost map[unsafe.Pointer]int
}

type hustingsPath struct {
	parent int
	name   string
}

type hustingsPlace struct {
	address unsafe.Pointer
	kind    reflect.Type
}

func (w *hustingsWriter) path(at int) string {
	if at < 0 || w.paths[at].parent < 0 {
		return ""
	}
	return w.path(w.paths[at].parent) + "." + w.paths[at].name
}

func (w *hustingsWriter) quote(text string) {
	for i := 0; i < len(text); i++ {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text)
			w.Write(quoted)
			return
		}
	}
	w.WriteByte('"')
	w.WriteString(text)
	w.WriteByte('"')
}

// key begins an entry of an object, or with no name an item of a list.
func (w *hustingsWriter) key(name ...string) {
	if last := w.Bytes()[w.Len()-1]; last != '{' && last != '[' {
		w.WriteByte(',')
	}
	for _, each := range name {
		w.quote(each)
		w.WriteByte(':')
	}
}

// isRepeat writes where the value was met before, if it was: a change to one is a change to both.
func (w *hustingsWriter) isRepeat(address unsafe.Pointer, kind reflect.Type, at int) bool {
	if w.seen == nil {
		w.seen, w.outermost = make(map[hustingsPlace]int, 64), map[unsafe.Pointer]int{}
	}
	first, ok := w.seen[hustingsPlace{address, kind}]
	if ok {
		w.WriteString(`{"<same as>":`)
		w.quote(w.path(first))
		w.WriteByte('}')
		return true
	}
	w.seen[hustingsPlace{address, kind}] = at
	if kind.Kind() == reflect.Struct {
		if _, ok := w.outermost[address]; !ok {
			w.outermost[address] = at
		}
	}
	return false
}

func (w *hustingsWriter) write(v reflect.Value, parent int, name string) {
	w.paths = append(w.paths, hustingsPath{parent, name})
	w.value(v, len(w.paths)-1)
}

func (w *hustingsWriter) value(v reflect.Value, at int) {
	kind := v.Kind()
	if v.CanAddr() && v.Type().Size() > 0 && w.isRepeat(unsafe.Pointer(v.UnsafeAddr()), v.Type(), at) {
		return
	}
	switch {
	case kind == reflect.Invalid || hustingsIsNilable(kind) && v.IsNil():
		w.WriteString("null")
	case kind == reflect.Bool:
		w.WriteString(strconv.FormatBool(v.Bool()))
	case v.CanInt():
		w.WriteString(strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		w.WriteString(strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		w.quote(strconv.FormatFloat(v.Float(), 'g', -1, 64))
	case kind == reflect.String && utf8.ValidString(v.String()):
		w.quote(v.String())
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.String:
		w.WriteByte('[')
		for i := 0; i < v.Len(); i++ {
			w.key()
			w.write(v.Index(i), at, strconv.Itoa(i))
		}
		w.WriteByte(']')
	case kind == reflect.Pointer && !hustingsIsNilable(v.Elem().Kind()):
		w.value(v.Elem(), at)
	case kind == reflect.Interface && w.isTrusted && v.NumMethod() == 0:
		w.value(v.Elem(), at)
	case kind == reflect.Pointer || kind == reflect.Interface:
		name := "<" + v.Elem().Type().String() + ">"
		w.WriteByte('{')
		w.key(name)
		w.write(v.Elem(), at, name)
		w.WriteByte('}')
	case kind == reflect.Map:
		if !w.isRepeat(v.UnsafePointer(), reflect.SliceOf(v.Type()), at) {
			w.entries(v, at)
		}
	case kind == reflect.Struct:
		w.WriteByte('{')
		w.fields(v, at)
		w.WriteByte('}')
	case kind == reflect.Func:
		w.function(v, at)
	default:
		w.cannotRead(at, "a "+v.Type().String())
	}
}

func hustingsIsNilable(kind reflect.Kind) bool {
	return kind >= reflect.Chan && kind <= reflect.Slice || kind == reflect.UnsafePointer
}

func (w *hustingsWriter) cannotRead(at int, what string) {
	if w.WriteString("null"); w.unread == "" {
		w.unread = strings.TrimPrefix(w.path(at), ".") + ", " + what
	}
}

func (w *hustingsWriter) entries(v reflect.Value, at int) {
	values := map[string]reflect.Value{}
	names := make([]string, 0, v.Len())
	for each := v.MapRange(); each.Next(); {
		var key hustingsWriter
		key.write(each.Key(), -1, "")
		name := key.String()
		if each.Key().Kind() == reflect.String && hustingsWord.MatchString(each.Key().String()) {
			name = each.Key().String()
		}
		if _, ok := values[name]; ok || key.seen != nil || key.unread != "" {
			w.cannotRead(at, "a map whose keys are told apart by address")
			return
		}
		values[name], names = each.Value(), append(names, name)
	}
	sort.Strings(names)
	w.WriteByte('{')
	for _, name := range names {
		w.key(name)
		w.write(values[name], at, name)
	}
	w.WriteByte('}')
}

var (
	hustingsWord    = regexp.MustCompile(`^\w[\w -]*$`)
	hustingsClosure = regexp.MustCompile(`\.func\d|\[|^reflect\.`)
	hustingsFields  = map[reflect.Type][]reflect.StructField{}
)

func (w *hustingsWriter) fields(v reflect.Value, at int) {
	switch v.Type().String() {
	case "main.HustingsNode":
		w.given(v, at)
		return
	case "log.Logger", "slog.Logger", "os.File":
		return
	case "time.Timer", "time.Ticker":
		hustings.escape("the field " + w.path(at) + " holds a real timer; call SetTimer")
	case "time.Time":
		// Only time.Now gives a time with a monotonic reading, which this bit marks.
		if v.Field(0).Uint()>>63 == 1 {
			hustings.escape("the field " + w.path(at) + " holds the real time; call SetTimer or Now")
		}
	}
	if hustingsFields[v.Type()] == nil {
		for i := 0; i < v.NumField(); i++ {
			hustingsFields[v.Type()] = append(hustingsFields[v.Type()], v.Type().Field(i))
		}
	}
fields:
	for i, field := range hustingsFields[v.Type()] {
		for _, name := range w.leftOut {
			if name == field.Name {
				continue fields
			}
		}
		if field.Name == "HustingsNode" && field.Type.Kind() == reflect.Struct {
			w.given(v.Field(i), at)
		} else if field.Name != "_" && field.Tag.Get("hustings") != "-" {
			w.key(field.Name)
			w.write(v.Field(i), at, field.Name)
		}
	}
}

// given writes those fields of a HustingsNode that the reply does not tell. Some elections strike
// off the members that have failed.
func (w *hustingsWriter) given(v reflect.Value, at int) {
	if !v.CanAddr() {
		return
	}
	n, init := (*HustingsNode)(unsafe.Pointer(v.UnsafeAddr())), &hustings.given
	add := func(name string, isWanted bool) {
		if isWanted || w.isView {
			w.key("<" + name + ">")
			w.write(v.FieldByName(name), at, "<"+name+">")
		}
	}
	add("ID", n.ID != init.ID)
	add("Peers", !reflect.DeepEqual(n.Peers, init.Peers))
	add("Members", !reflect.DeepEqual(n.Members, init.Members))
	add("Parameters", !reflect.DeepEqual(n.Parameters, init.Parameters))
	add("Term", n.Term != 0 && hustings.declares["leadership"] != "per-term")
	add("Votes", !n.Votes)
	add("Stands", !n.Stands)
	add("stored", false)
	add("ports", false)
}

// function can name a plain function, and a method of an object that has been met. Go gives no way
// to read a closure's variables.
func (w *hustingsWriter) function(v reflect.Value, at int) {
	name := runtime.FuncForPC(v.Pointer()).Name()
	isMethod := strings.HasSuffix(name, "-fm")
	if isMethod && strings.Contains(name, "(*") && v.CanAddr() {
		// A method value points to its code and then its receiver.
		if owner, ok := w.outermost[(*(**[2]unsafe.Pointer)(unsafe.Pointer(v.UnsafeAddr())))[1]]; ok {
			w.quote(name + " of " + w.path(owner))
			return
		}
	}
	if isMethod || hustingsClosure.MatchString(name) {
		w.cannotRead(at, "a closure")
	} else {
		w.quote(name)
	}
}

// What a property sees: copies of the nodes, made from their fields as JSON.

func (h *hustingsHelper) view(node hustingsHandlers) json.RawMessage {
	w := hustingsWriter{isView: true}
	w.write(reflect.ValueOf(node), -1, "")
	return w.Bytes()
}

func (h *hustingsHelper) holds(kind reflect.Type, request hustingsRequest) bool {
	nodes := reflect.Zero(reflect.SliceOf(reflect.PointerTo(kind)))
	for _, each := range request.Nodes {
		if !each.Live {
			continue
		}
		node := reflect.New(kind)
		hustingsCopy{}.fill(node.Elem(), h.parse(each.State), "")
		n := node.Interface().(hustingsHandlers).hustingsNode()
		n.Leader, n.Candidate, n.Reaches = h.None, each.Candidate, each.Reaches
		if each.Leader != nil {
			n.Leader = *each.Leader
		}
		nodes = reflect.Append(nodes, node)
	}
	return h.tests[request.Name].Call([]reflect.Value{nodes})[0].Bool()
}

func (h *hustingsHelper) parse(text []byte) (tree any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	h.must(decoder.Decode(&tree))
	return tree
}

// hustingsCopy undoes a hustingsWriter. It holds the values that have been filled, by their paths.
type hustingsCopy map[string]reflect.Value

func (c hustingsCopy) fill(v reflect.Value, tree any, path string) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // Unexported fields too.
	c[path] = v
	object, _ := tree.(map[string]any)
	list, isList := tree.([]any)
	if first, ok := object["<same as>"].(string); ok {
		c.repeat(v, c[first])
		return
	}
	switch kind := v.Kind(); {
	case tree == nil || kind == reflect.Func:
	case kind == reflect.String && isList:
		var text []byte
		c.fill(reflect.ValueOf(&text).Elem(), tree, path)
		v.SetString(string(text))
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
		}
		for i, item := range list {
			c.fill(v.Index(i), item, path+"."+strconv.Itoa(i))
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		if name := "<" + v.Type().Elem().String() + ">"; hustingsIsNilable(v.Elem().Kind()) {
			tree, path = object[name], path+"."+name
		}
		c.fill(v.Elem(), tree, path)
	case kind == reflect.Interface:
		// A type cannot be found by its name, so only JSON's own are known.
		for _, sample := range []any{false, 0, 0.0, "", []any{}, map[string]any{}} {
			if name := fmt.Sprintf("<%T>", sample); object[name] != nil {
				held := reflect.New(reflect.TypeOf(sample)).Elem()
				c.fill(held, object[name], path+"."+name)
				v.Set(held)
			}
		}
	case kind == reflect.Map:
		c.entries(v, object, path)
	case kind == reflect.Struct:
		c.fields(v, object, path, "%s")
	case kind == reflect.Bool:
		v.SetBool(tree.(bool))
	case kind == reflect.String:
		v.SetString(tree.(string))
	case v.CanFloat():
		number, _ := strconv.ParseFloat(tree.(string), 64)
		v.SetFloat(number)
	case v.CanInt():
		number, _ := tree.(json.Number).Int64()
		v.SetInt(number)
	case v.CanUint():
		number, _ := strconv.ParseUint(tree.(json.Number).String(), 10, 64)
		v.SetUint(number)
	}
}

func (c hustingsCopy) repeat(v, first reflect.Value) {
	switch {
	case !first.IsValid():
	case first.Type() == v.Type():
		v.Set(first)
	case first.Addr().Type() == v.Type():
		v.Set(first.Addr())
	}
}

func (c hustingsCopy) entries(v reflect.Value, object map[string]any, path string) {
	v.Set(reflect.MakeMap(v.Type()))
	names := make([]string, 0, len(object))
	for name := range object {
		names = append(names, name)
	}
	sort.Strings(names)
	for _, name := range names {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if key.Kind() == reflect.String && hustingsWord.MatchString(name) {
			key.SetString(name)
		} else {
			hustingsCopy{}.fill(key, hustings.parse([]byte(name)), "")
		}
		c.fill(value, object[name], path+"."+name)
		v.SetMapIndex(key, value)
	}
}

func (c hustingsCopy) fields(v reflect.Value, object map[string]any, path, format string) {
	for i := 0; i < v.NumField(); i++ {
		name := fmt.Sprintf(format, v.Type().Field(i).Name)
		if tree, ok := object[name]; ok {
			c.fill(v.Field(i), tree, path+"."+name)
		} else if name == "HustingsNode" {
			c.fields(v.Field(i), object, path, "<%s>")
		}
	}
}

// Go's timers, clock and chance cannot be replaced, so their use is reported.

// escape ends the process, so that no recover can hide it.
func (h *hustingsHelper) escape(why string) {
	h.write(map[string]string{"escaped": why})
	os.Exit(1)
}

func (h *hustingsHelper) caller(depth int) string {
	_, file, line, _ := runtime.Caller(depth)
	return fmt.Sprintf("%s:%d", filepath.Base(file), line)
}

func (h *hustingsHelper) source() string {
	_, file, _, _ := runtime.Caller(0)
	return file
}

func (h *hustingsHelper) requireNoEscape() {
	if runtime.NumGoroutine() > h.goroutines {
		stacks := make([]byte, 1<<16)
		stacks = stacks[:runtime.Stack(stacks, true)]
		at := "a handler"
		for _, found := range regexp.MustCompile(`created by .*\n.*/(\S+)`).FindAllSubmatch(stacks, -1) {
			at = string(found[1])
		}
		h.escape(at + ": starts a goroutine")
	}
	if h.twin != nil && h.twin.Int63() != rand.Int63() {
		h.escape("a handler draws from math/rand; call Choose, or give SetTimer a range")
	}
}

var hustingsEscapes = map[string]string{
	`time\.(After|AfterFunc|NewTimer|NewTicker|Tick|Sleep)`: "sets a real timer; call SetTimer",
	`time\.(Now|Since|Until)`:                               "reads the real clock; call SetTimer or Now",
	`rand\.(N|Int.*|Uint.*|.*Float.*|Perm|Shuffle|Read)`:    "draws at random; call Choose, or give SetTimer a range",
	`net\.(Dial|Listen).*`:                                  "opens a socket",
	`exec\.Command.*`:                                       "starts a process",
}

// hustingsScan finds what leaves no trace at run time. It reads the handlers' source, and that of
// the node's methods and the package's functions that they name.
func hustingsScan(folder, node string) (escape string) {
	places := token.NewFileSet()
	files, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	functions, variables := map[string]*ast.FuncDecl{}, map[string]any{}
	for _, name := range files {
		file, err := parser.ParseFile(places, name, nil, 0)
		if err != nil || name == hustings.source() || strings.HasSuffix(name, "_test.go") {
			continue
		}
		for name, object := range file.Scope.Objects {
			if object.Kind == ast.Var {
				variables[name] = object
			}
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil {
				functions[function.Name.Name] = function
			} else if ok && hustingsRoot(function.Recv.List[0].Type).Name == node {
				functions["."+function.Name.Name] = function
			}
		}
	}
	report := func(at ast.Node, what string) {
		if place := places.Position(at.Pos()); escape == "" {
			escape = fmt.Sprintf("%s:%d: %s", filepath.Base(place.Filename), place.Line, what)
		}
	}
	changes := func(targets ...ast.Expr) {
		for _, target := range targets {
			name := hustingsRoot(target)
			if known := variables[name.Name]; known != nil && (name.Obj == nil || known == name.Obj) {
				report(name, "changes "+name.Name+", which outlives the node; make it a field")
			}
		}
	}
	var follow func(name string)
	follow = func(name string) {
		function := functions[name]
		if delete(functions, name); function == nil || function.Body == nil {
			return
		}
		ast.Inspect(function.Body, func(each ast.Node) bool {
			switch each := each.(type) {
			case *ast.AssignStmt:
				changes(each.Lhs...)
			case *ast.IncDecStmt:
				changes(each.X)
			case *ast.CallExpr:
				if callee, ok := each.Fun.(*ast.Ident); ok && (callee.Obj == nil || callee.Obj.Kind == ast.Fun) {
					follow(callee.Name)
				}
				// A timestamp in a log does no harm.
				if callee, ok := each.Fun.(*ast.SelectorExpr); ok {
					from := hustingsRoot(callee.X).Name
					return !strings.Contains(from, "log") && !strings.Contains(callee.Sel.Name, "Print")
				}
			case *ast.SelectorExpr:
				owner, ok := each.X.(*ast.Ident)
				if ok && owner.Obj != nil && function.Recv != nil && owner.Obj.Decl == function.Recv.List[0] {
					follow("." + each.Sel.Name)
				} else if ok && owner.Obj == nil && variables[owner.Name] == nil {
					for pattern, what := range hustingsEscapes {
						if !strings.HasPrefix(pattern, owner.Name+`\.`) {
							continue
						} else if regexp.MustCompile("^" + pattern + "$").MatchString(owner.Name + "." + each.Sel.Name) {
							report(each, what)
						}
					}
				}
			}
			return true
		})
	}
	for _, name := range strings.Fields("Setup OnStart OnMessage OnTimeout OnLinkDown OnLinkUp OnRound") {
		follow("." + name)
	}
	return escape
}

// hustingsRoot is the name with which an expression such as *a.b[c] begins.
func hustingsRoot(expression ast.Expr) *ast.Ident {
	switch each := expression.(type) {
	case *ast.Ident:
		return each
	case *ast.StarExpr:
		return hustingsRoot(each.X)
	case *ast.SelectorExpr:
		return hustingsRoot(each.X)
	case *ast.IndexExpr:
		return hustingsRoot(each.X)
	}
	return ast.NewIdent("")
}
