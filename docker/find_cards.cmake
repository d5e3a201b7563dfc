# Sets `cards` to the architectures of this machine's GPUs. Without any, as on a cluster's login node, that is an H100's.
execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE listed ERROR_QUIET)
string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${listed}")
list(TRANSFORM cards REPLACE "\\." "")
list(FILTER cards EXCLUDE REGEX "^([1-6].|7[0-4])$")  # Too old.
list(REMOVE_DUPLICATES cards)
if(NOT cards)
  set(cards 90)
endif()
list(TRANSFORM cards APPEND -real)
