/**
 * The engine that visits every global state. It numbers the values that each node and channel
 * takes, keeps each handler's answer in a table, and packs a state into a few longs.
 *
 * <p><b>Liveness</b> fails exactly when the calm can reach a fair end component in which time
 * stands still, an opinion changes or is wrong, or an {@code eventually} is false. A quiet state is
 * an end component.
 *
 * <p><b>Time</b> is counted in the largest unit that divides the delay and every duration, which
 * gives every order of events. Where that unit is tiny, durations are first rounded outward. That
 * only adds executions, so a violation is then sought with drift rounded inward, which adds none,
 * and failing that in smaller units.
 *
 * <p><b>After a storm</b> with lossy links, early timeouts and no delay, the calm begins from each
 * tuple of node states, with nothing in flight and the running timers at any phase. Of calms that
 * differ only in which node or link is broken, one is searched, unless the algorithm has properties
 * of its own. That search keeps the real ids, so fairness is judged on real executions.
 */
@NullMarked
package hustings.verify.explore;

import org.jspecify.annotations.NullMarked;
