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
 * differ only in which node or link is broken, one is searched.
 *
 * <p><b>Under a symmetry</b> each edge remembers the renaming that led to the state that was kept.
 * End components are unfolded along those, and the settling game carries its majorities across
 * them.
 */
@NullMarked
package hustings.verify.explore;

import org.jspecify.annotations.NullMarked;
