// Tells the embedding runtime that this thread is about to be busy, so that Python can drop the GIL.
#pragma once

// Call before large work, any wait, and any call into foreign code. Cheap, and harmless to repeat.
void before_blocking(void);
void set_blocking_hook(void (*hook)(void));
