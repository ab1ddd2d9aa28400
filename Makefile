# `make help` lists the targets.

VERSION := 0.1.0
BUILD   := build
DATA    := $(BUILD)/share/goldstep
GOLDSTEP := $(BUILD)/bin/goldstep

CFLAGS   ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2

# What a check program needs, and what the command needs on top of that.
CHECK_PACKAGES := glib-2.0 jansson gmp zlib libelf libpng
TOOL_PACKAGES  := $(CHECK_PACKAGES) libxml-2.0
package_cflags  = $(patsubst -I%,-isystem%,$(shell pkg-config --cflags $(1)))
CHECK_LIBS      = $(shell pkg-config --libs $(CHECK_PACKAGES)) -lcsv -lm
TOOL_LIBS       = $(shell pkg-config --libs $(TOOL_PACKAGES)) -lcsv -lm
ALL_CFLAGS      = -std=c11 -D_GNU_SOURCE -Isim/include -Isim -Isw -ffp-contract=off $(WARNINGS) \
                  -isystem $(LLVM)/include \
                  $(call package_cflags,$(TOOL_PACKAGES) criterion) $(CFLAGS)

# libclang has no pkg-config file.
LLVM ?= $(patsubst %/include/clang-c,%,$(lastword $(wildcard /usr/include/clang-c /usr/lib/llvm-*/include/clang-c)))

BLOCKS := $(patsubst sim/drivers/%/plan.c,%,$(wildcard sim/drivers/*/plan.c))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
LIBRARY_OBJECTS := $(call objects,sim/harness/*.c sim/harness/buses/*.c sim/formats/*.c sim/drivers/stock/*.c)
TOOL_OBJECTS    := $(call objects,sim/runner/*.c sim/builder/*.c sim/synth/*.c)
BLOCK_OBJECTS   := $(call objects,sim/drivers/*/plan*.c sim/drivers/*/*input.c)
GOLDEN_OBJECTS  := $(call objects,sim/golden/*.c)
CLI_OBJECTS     := $(call objects,sim/cli/*.c)
SUPPORT_OBJECTS := $(call objects,tests/support/*.c)
TEST_OBJECTS    := $(call objects,tests/*/*_test.c)
SLOW_OBJECTS    := $(call objects,tests/*/*_slow.c)
SYNTAX_OBJECTS  := $(call objects,sw/syntax/*.c)
C_TOOLS         := $(patsubst sw/%/main.c,$(BUILD)/libexec/%,$(wildcard sw/*/main.c))
LIBRARY         := $(DATA)/lib/libgoldstep.a

# The command finds these relative to itself.
DATA_LINKS := $(addprefix $(DATA)/,rtl sim sw waves)

.PHONY: all help setup sim test test-full lint bench synth coverage mutate clean tools
.DELETE_ON_ERROR:

all: $(LIBRARY) $(DATA_LINKS) $(GOLDSTEP) $(C_TOOLS) ## Build the command and the library

help: ## List the targets
	@sed -n 's/^\([a-z%-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | sed 's/%/BLOCK/' | expand -t 14

setup: ## Install what is missing
	@scripts/setup.sh $(filter test-full,$(MAKECMDGOALS))
	@$(if $(filter test-full,$(MAKECMDGOALS)),scripts/second-verilator.sh install >/dev/null)

# Ordered after setup, so that `make -j setup sim` works too.
tools: | $(filter setup,$(MAKECMDGOALS))
	@CPATH=$(LLVM)/include scripts/need.sh $(CC) pkg-config $(addprefix library:,$(TOOL_PACKAGES) criterion) \
	    header:csv.h header:clang-c/Index.h

$(BUILD)/obj/%.o: %.c | tools
	@mkdir -p $(@D)
	@echo "  CC    $<"
	@$(CC) $(ALL_CFLAGS) $(DEFINES) -MMD -MP -c $< -o $@

# What the command must know of its own build. Cache entries that depend on the builder's logic
# carry the hash of its source.
BUILDER_SOURCES := $(wildcard sim/builder/*)
SYNTH_SOURCES   := $(wildcard sim/synth/* sim/templates/synth_*)
TOOL_DEFINES = -DVERSION='"$(VERSION)"' -DBLOCKS='$(patsubst %,BLOCK(%),$(BLOCKS))' \
               -DCHECK_CFLAGS='"$(call package_cflags,$(CHECK_PACKAGES))"' \
               -DCHECK_LIBS='"$(CHECK_LIBS) $(LDFLAGS)"' \
               -DCLANG_HEADERS='"$(lastword $(wildcard $(LLVM)/lib/clang/*/include))"' \
               -DBUILDER_HASH='"$(firstword $(shell cat $(BUILDER_SOURCES) | sha256sum))"' \
               -DSYNTH_HASH='"$(firstword $(shell cat $(SYNTH_SOURCES) | sha256sum))"'
$(TOOL_OBJECTS) $(CLI_OBJECTS) $(SYNTAX_OBJECTS): Makefile
$(TOOL_OBJECTS) $(CLI_OBJECTS) $(SYNTAX_OBJECTS): DEFINES = $(TOOL_DEFINES)
$(call objects,sim/builder/design.c sim/builder/engine.c): $(BUILDER_SOURCES)
$(call objects,sim/synth/synth.c): $(SYNTH_SOURCES)
$(call objects,sim/cli/plan.c): sim/drivers

# The cycle loop crosses the library's files.
LIBRARY_CFLAGS := -O3 -flto -fno-semantic-interposition
$(call objects,sim/harness/*.c sim/harness/buses/*.c sim/drivers/stock/*.c): DEFINES = $(LIBRARY_CFLAGS)

# One object that exports only gs_ names, so that no other name can clash with a user's.
$(LIBRARY): $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(CC) $(CFLAGS) $(LIBRARY_CFLAGS) -flto-partition=one -flinker-output=nolto-rel -r $^ -o $(BUILD)/obj/goldstep.o
	@objcopy --wildcard --keep-global-symbol='gs_*' $(BUILD)/obj/goldstep.o
	@$(AR) rcsD $@ $(BUILD)/obj/goldstep.o

$(DATA_LINKS):
	@mkdir -p $(@D)
	@ln -sfnr $(@F) $@

$(GOLDSTEP): $(CLI_OBJECTS) $(TOOL_OBJECTS) $(BLOCK_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TOOL_LIBS) -o $@

# The tools that read C, each from the folder in sw that holds its main.c. Only they load libclang.
.SECONDEXPANSION:
$(C_TOOLS): $(BUILD)/libexec/%: $$(call objects,sw/$$*/*.c) $(SYNTAX_OBJECTS) $(LIBRARY) \
            $(call objects,$(patsubst %,sim/builder/%.c,command files template words))
	@mkdir -p $(@D)
	@ln -sfnr $(@D) $(DATA)/libexec
	@echo "  LINK  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBRARY) $(TOOL_LIBS) -L$(LLVM)/lib -lclang -o $@

SIM_ARGS = $(if $(SEED),--seed $(SEED)) $(ARGS)

sim: all ## Check every block on its built-in input
	@$(GOLDSTEP) sim all $(SIM_ARGS)

sim-%: all ## Check one block; takes SEED= and ARGS=
	@$(GOLDSTEP) sim $* $(SIM_ARGS)

# A block that fails still leaves a wave to open.
waves-%: all ## Trace one block and open it in GTKWave; takes SEED= and ARGS=
	@$(GOLDSTEP) sim $* --waves $(SIM_ARGS) || [ $$? = 1 ]
	@$(GOLDSTEP) waves

bench: all ## Time Goldstep and its blocks; ARGS=harness picks one script
	@$(TEST_ENV) scripts/bench/run.sh $(ARGS)

synth: all ## Tabulate each block's area and clock; ONLY=rtl/systolic picks folders
	@scripts/need.sh yosys nextpnr-ice40 jq
	@$(TEST_ENV) scripts/synth/table.sh $(GOLDSTEP) $(filter $(ONLY:=%),$(wildcard rtl/*/synth.txt))

coverage: all ## Tabulate the line coverage of Goldstep's RTL
	@scripts/need.sh verilator riscv64-unknown-elf-gcc
	@$(TEST_ENV) scripts/coverage/table.sh $(GOLDSTEP) $(BUILD)/coverage

mutate: all ## Plant faults in each family, and fail if the checks miss 5%; ONLY=rtl/noc picks folders
	@scripts/need.sh yosys jq
	@$(TEST_ENV) scripts/mutate/table.sh $(GOLDSTEP) "$(SIM_ARGS)" $(filter $(ONLY:=%),$(wildcard rtl/*/mutate.txt))

# Tests keep their models apart from the user's cache, unless told otherwise.
TEST_ENV = GOLDSTEP_CACHE="$${GOLDSTEP_CACHE:-$(CURDIR)/$(BUILD)/cache}"

$(BUILD)/obj/tests/%.o: DEFINES = -Itests

$(BUILD)/tests/quick: $(TEST_OBJECTS)
$(BUILD)/tests/slow: $(SLOW_OBJECTS)
$(BUILD)/tests/quick $(BUILD)/tests/slow: $(SUPPORT_OBJECTS) $(GOLDEN_OBJECTS) $(TOOL_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBRARY) $(TOOL_LIBS) -lcriterion -o $@

test: all $(BUILD)/tests/quick ## Run the tests; ARGS="--filter 'table/*'" picks some
	@$(TEST_ENV) $(BUILD)/tests/quick $(ARGS)

test-full: test $(BUILD)/tests/slow ## Also the long tests, and the tests on the second Verilator
	@$(TEST_ENV) $(BUILD)/tests/slow $(ARGS)
	@second=$$(scripts/second-verilator.sh) && VERILATOR=$$second $(TEST_ENV) $(BUILD)/tests/quick $(ARGS)

clean: ## Delete what was built
	rm -rf $(BUILD)

include scripts/lint/lint.mk
-include $(wildcard $(addsuffix /*.d,$(BUILD)/obj/*/* $(BUILD)/obj/*/*/*))
