#pragma once

namespace holdfast {

/// From now on SIGUSR1, SIGTERM and SIGINT are noted instead of ending the process. A second SIGINT
/// ends it.
void catch_stop_signals();

/// The last such signal, or 0.
int stop_signal();

/// Notes a signal that another rank caught.
void note_stop_signal(int number);

}  // namespace holdfast
