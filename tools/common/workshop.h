/* A private folder to run commands in. Neither it nor they outlive the program, however it ends. */
#ifndef COMMON_WORKSHOP_H
#define COMMON_WORKSHOP_H

#include <stdbool.h>

/* The folder, made on first use. That first call forks, so it must come before any thread is
 * started and while no output is buffered. */
const char *workshop_folder(void);

/* Ends the program over `errno`, after something in the folder could not be made. */
_Noreturn void workshop_cannot_write(void);
/* Whether the kernel keeps commands from writing outside the folder. */
bool workshop_confines(void);
/* Between fork and exec: ties the child's life to the program's, and confines it. */
bool workshop_admit_child(void);

#endif
