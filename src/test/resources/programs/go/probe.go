// A node that does what each message says, for the tests of the Go helper.
package main

import (
	"fmt"
	"math/rand"
	"os"
	"time"
)

type pair struct{ a, b int }

type link struct {
	next  *link
	count int
}

type Probe struct {
	HustingsNode
	number  int
	real    float64
	text    string
	list    []int
	other   []int
	votes   map[int]bool
	names   map[string]*link
	pairs   map[pair]uint8
	owners  map[*link]int
	one     *link
	two     *link
	inner   *int
	boxed   any
	step    func()
	channel chan int
	library library
	log     []string `hustings:"-"`
}

// library is code that the scan of the source does not reach.
type library struct {
	timer *time.Timer
	since time.Time
}

func (l *library) do(what string) {
	switch what {
	case "timer":
		l.timer = time.AfterFunc(time.Hour, func() {})
	case "clock":
		l.since = time.Now()
	case "goroutine":
		go func() {}()
	case "draw":
		rand.Intn(2)
	}
}

func idle() {}

func (n *Probe) up()   { n.number++ }
func (n *Probe) down() { n.number-- }
func (l *link) add()   { l.count++ }

func (n *Probe) Setup() { n.Load(&n.number) }

func (n *Probe) OnStart() { fmt.Println("started at", time.Now()) }

func (n *Probe) OnMessage(what string, sender int) {
	switch what {
	case "number":
		n.up()
	case "real":
		n.real = 0.5
	case "text":
		n.text = "\xff"
	case "other text":
		n.text = "\xfe"
	case "empty":
		n.list = []int{}
	case "equal lists":
		n.list, n.other = []int{1, 2}, []int{2}
	case "one list":
		n.list = []int{1, 2}
		n.other = n.list[1:]
	case "maps":
		n.votes = map[int]bool{1: true, 2: false, 3: true, 4: true, 5: true}
		n.names = map[string]*link{"a": {count: 1}, "<same as>": {count: 2}, "": nil}
		n.pairs = map[pair]uint8{{1, 2}: 3, {2, 1}: 4}
	case "equal objects":
		n.one, n.two = &link{}, &link{}
	case "one object":
		n.one = &link{}
		n.two = n.one
	case "cycle":
		n.one = &link{count: 7}
		n.one.next = n.one
	case "own field":
		n.inner = &n.number
	case "own number":
		n.inner = new(int)
	case "int":
		n.boxed = 1
	case "uint":
		n.boxed = uint(1)
	case "function":
		n.step = idle
	case "up":
		n.step = n.up
	case "down":
		n.step = n.down
	case "method of one", "method of two":
		n.one, n.two = &link{}, &link{}
		if n.step = n.one.add; what == "method of two" {
			n.step = n.two.add
		}
	case "members":
		n.Members = n.Members[1:]
	case "term":
		n.Term++
	case "closure":
		n.step = func() { sender++ }
	case "method of another":
		n.step = new(link).add
	case "channel":
		n.channel = make(chan int)
	case "pointer keys":
		n.owners = map[*link]int{{}: 1}
	case "log":
		n.log = append(n.log, what)
	case "effects":
		for peer := range map[int]bool{12: true, 4: true} {
			n.Send(peer, 1)
		}
		n.Broadcast(2, n.Port)
		n.SetTimer("a", 1)
		n.CancelTimer("a")
		n.CancelTimer("b")
		n.SetTimer("b", 2, 3)
		n.SetPeriodic("c", n.Parameters["period"])
		n.Store(n.Choose(3))
		n.Leader, n.Candidate = n.Successor(), true
	case "unexported":
		n.Broadcast([]pair{{1, 2}})
	default:
		n.library.do(what)
	}
}

func main() {
	fmt.Println("a banner")
	if len(os.Args) > 1 {
		hustings.Always("copied", func(nodes []*Probe) bool {
			n := nodes[0]
			return n.number == 1 && n.real == 0.5 && n.text == "\xff" && n.votes[5] && !n.votes[2] &&
				n.names["<same as>"].count == 2 && n.pairs[pair{2, 1}] == 4 && n.one.next == n.one &&
				n.one.count == 7 && n.inner == &n.number && n.boxed == 1 && n.other[0] == 2 &&
				n.ID == 9 && len(n.Members) == 3 && n.Leader == 4 && n.Parameters["period"] == 5
		})
	}
	hustings.Run(new(Probe), map[string]any{"parameters": map[string]int{"period": 5}})
}
