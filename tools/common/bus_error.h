/* Inputs are mapped, and reading past the end of one that has shrunk raises SIGBUS. That happens
 * when a build rewrites a file while a tool reads it. */
#pragma once

/* From now on, that ends the program with a message that names the file. */
void catch_bus_errors(void);
