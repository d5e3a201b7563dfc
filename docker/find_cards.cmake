# Sets `usual_cards` to the architectures that are built for unless others are named.

# Machine code also runs on the later cards of its generation, as sm_80's does on sm_86 and sm_89.
set(every_card 75-real 80-real 90 100-real 120-real)
if(PAIRWAVE_FOR_ANY_MACHINE)
  set(usual_cards ${every_card})
  return()
endif()

# Without any GPU, as on a cluster's login node, they are an H100's. The driver can compile the PTX for any other.
execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE listed ERROR_QUIET)
string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${listed}")
list(TRANSFORM cards REPLACE "\\." "")
list(FILTER cards EXCLUDE REGEX "^([1-6].|7[0-4])$")  # Too old.
list(REMOVE_DUPLICATES cards)
if(NOT cards)
  set(cards 90)
endif()
list(TRANSFORM cards APPEND -real)
set(usual_cards 75-virtual ${cards})
