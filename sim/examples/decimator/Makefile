# A filter, checked to 1 LSB against a double-precision model and against recorded results.

GOLDSTEP ?= goldstep
FILTER = decimator.sv --stream in:out --setup taps.csv --tolerance out_sample_o=1

.PHONY: check golden recorded

check: golden recorded

golden:
	$(GOLDSTEP) run $(FILTER) --golden golden.c model.c $(ARGS)

recorded:
	$(GOLDSTEP) run $(FILTER) --input input.csv --expect expected.csv $(ARGS)
