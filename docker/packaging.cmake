# Installation and packages.
install(TARGETS pairwave)
