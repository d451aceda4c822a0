#include "support/watchdog.h"

#include <unistd.h>

void watch_for_a_hang(void)
{
    alarm(300);
}
