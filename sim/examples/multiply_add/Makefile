# A pipeline, checked by a table and by a C function.

GOLDSTEP ?= goldstep

.PHONY: check vectors golden

check: vectors golden

vectors:
	$(GOLDSTEP) run multiply_add.sv --vectors vectors.csv $(ARGS)

golden:
	$(GOLDSTEP) run multiply_add.sv --golden golden.c --latency 2 $(ARGS)
