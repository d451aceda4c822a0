/* Turns a hang into a failure. */
#ifndef RG_TESTS_SUPPORT_WATCHDOG_H
#define RG_TESTS_SUPPORT_WATCHDOG_H

/* Ends the test in a signal unless it finishes, or calls this again, within five minutes.
 * Criterion's own `.timeout` leaks when tests with different ones run side by side. */
void watch_for_a_hang(void);

#endif
