/* The algorithm van-leeuwen-tan, for SPIN. Set the size with -DN=. One SPIN state is one global
 * state, so what the Java model forgets is zeroed here. Ids alternate low and high along the ring
 * (1, N, 2, N-1, ...), which starts the most chases. */
#ifndef N
#define N 5
#endif

mtype = { hello, chase, elected };
/* link[2 * node + port] is what travels to that port. Port 0 faces the predecessor. */
chan link[2 * N] = [4] of { mtype, byte, byte };
hidden byte v, p, q;
hidden mtype kind;

#define ID (_pid % 2 == 0 -> _pid / 2 + 1 : N - _pid / 2)
#define GREETED (peer[0] != 0 && peer[1] != 0)

inline send(port, what, first, second) {
  if
  :: port == 0 -> assert(nfull(back)); back!what,first,second
  :: else -> assert(nfull(ahead)); ahead!what,first,second
  fi
}

inline wake() {
  if
  :: !awake -> awake = 1; back!hello,ID,0; ahead!hello,ID,0
  :: else -> skip
  fi
}

inline pursue(newValue, newPhase, port) {
  value = newValue; phase = newPhase; direction = port;
  send(direction, chase, value, phase)
}

inline announce() {
  leader = v; peer[0] = 0; peer[1] = 0; phase = 0; value = 0; direction = 0;
  send(1 - q, elected, v, 0)
}

/* A chase or an announcement, on port q, once both hellos have come. */
inline meet() {
  if
  :: leader != 0 -> assert(kind != elected || v == leader)
  :: leader == 0 && kind == elected -> announce()
  :: leader == 0 && kind == chase && p > phase -> pursue(v, p, 1 - q)
  :: leader == 0 && kind == chase && p == phase && v < value -> pursue(value, p + 1, q)
  :: leader == 0 && kind == chase && p == phase && v == value &&
       !(q == direction && ID < peer[q]) -> announce()
  :: else -> skip
  fi
}

inline handle() {
  wake();
  if
  :: kind == hello ->
       peer[q] = v;
       if
       :: GREETED ->
            if
            :: ID < peer[0] && ID < peer[1] && peer[0] < peer[1] -> pursue(peer[1], 1, 0)
            :: ID < peer[0] && ID < peer[1] && peer[0] >= peer[1] -> pursue(peer[0], 1, 1)
            :: else -> skip
            fi;
            /* On FIFO links, all that is held came on the other port. */
            q = 1 - q;
            do
            :: nempty(held) -> held?kind,v,p; meet()
            :: empty(held) -> break
            od;
            skip
       :: else -> skip
       fi
  :: kind != hello && leader == 0 && !GREETED -> assert(nfull(held)); held!kind,v,p
  :: else -> meet()
  fi
}

active [N] proctype node() {
  chan fromBack = link[2 * _pid];
  chan fromAhead = link[2 * _pid + 1];
  chan back = link[2 * ((_pid + N - 1) % N) + 1];
  chan ahead = link[2 * ((_pid + 1) % N)];
  chan held = [2] of { mtype, byte, byte };
  bit awake, direction;
  byte peer[2], phase, value, leader;
end:
  do
  :: d_step { !awake -> wake() }
  :: d_step { fromBack?kind,v,p -> q = 0; handle() }
  :: d_step { fromAhead?kind,v,p -> q = 1; handle() }
  od
}
