# A stream, checked by Criterion tests in C.

GOLDSTEP ?= goldstep

.PHONY: check

check:
	$(GOLDSTEP) run packet_sum.sv driver.c $(ARGS)
