# `make lint`. Each file leaves a stamp, so that only what has changed is linted again.

ONLY         ?= rtl sim sw scripts tests
LINTED       := $(shell find rtl sim sw scripts tests .ci -type f)
LINT_C       := $(filter %.c %.cpp,$(LINTED))
LINT_MESH    := $(filter sw/runtime/% sw/apps/% sw/partition/node/% tests/soc/programs/%,$(LINT_C))
LINT_VERILOG := $(filter %.sv %.v,$(LINTED))
LINT_SHELL   := $(filter %.sh .ci/run,$(LINTED))
RTL          := $(filter rtl/%_pkg.sv,$(LINT_VERILOG)) $(filter-out %_pkg.sv,$(filter rtl/%,$(LINT_VERILOG)))
LINT_STAMPS  := $(patsubst %,$(BUILD)/lint/%.ok,$(filter $(ONLY:=%),$(LINT_C) $(LINT_VERILOG)))

.PHONY: lint-tools lint-quick format

lint: ## Run the linters on all code, tests too; ONLY="sim/cli rtl" picks paths
	@$(MAKE) --no-print-directory -j$(shell nproc) lint-quick $(LINT_STAMPS)

format: ## Reformat the C and C++
	@clang-format -i $(LINT_C) $(filter %.h,$(LINTED))

lint-tools: | $(filter setup,$(MAKECMDGOALS))
	@scripts/need.sh clang-format clang-tidy shellcheck verilator yosys riscv64-unknown-elf-gcc

lint-quick: lint-tools
	@clang-format --dry-run --Werror $(LINT_C) $(filter %.h,$(LINTED))
	@shellcheck -x $(LINT_SHELL)
	@yosys -q -e '.*' -p 'read_verilog -sv $(RTL); hierarchy -check'

$(BUILD)/lint/%.c.ok: %.c .clang-tidy | lint-tools all
	@echo "  LINT  $<"
	@$(TEST_ENV) scripts/lint/c.sh $< $@ $(ALL_CFLAGS) $(TOOL_DEFINES) -Itests

# Programs for the mesh, and its runtime.
$(patsubst %,$(BUILD)/lint/%.ok,$(LINT_MESH)): $(BUILD)/lint/%.ok: % .clang-tidy $(wildcard sw/runtime/*.h) | lint-tools
	@echo "  LINT  $<"
	@scripts/lint/mesh.sh $< $(WARNINGS)
	@mkdir -p $(@D) && touch $@

$(BUILD)/lint/%.cpp.ok: %.cpp .clang-tidy | lint-tools all
	@echo "  LINT  $<"
	@scripts/lint/c.sh $< $@

$(patsubst %,$(BUILD)/lint/%.ok,$(LINT_VERILOG)): $(BUILD)/lint/%.ok: % $(RTL) | lint-tools
	@echo "  LINT  $<"
	@scripts/lint/verilog.sh $<
	@mkdir -p $(@D) && touch $@

-include $(wildcard $(LINT_STAMPS:=.d))
