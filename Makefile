# PULUMI, CONSUL and TOFU name your own programs; otherwise pinned ones are installed into .tools/.
MVN = mvn --batch-mode --no-transfer-progress --threads 2 $(MVNFLAGS)
PYTHON_FILES = $(shell git ls-files '*.py')
# Its test generates the SDK that it needs, and checks its types against that.
ON_OWN_SDK = examples/consul-day-zero/__main__.py
SHELL_FILES = .ci/run cli/src/main/resources/dev/purlin/cli/launcher.sh \
  $(filter-out %.txt %.py %.cmd %.options,$(wildcard scripts/*))
PREFIX = $(HOME)/.local

.PHONY: build demo test test-host soak coverage lint format bench dist release install uninstall install-sdk clean

build:
	$(MVN) --quiet package -DskipTests --activate-profiles bundle --projects cli,bench --also-make
	scripts/assemble .
	scripts/train .
	mkdir -p docs/reference
	for provider in consul proxmox; do bin/purlin reference $$provider >docs/reference/$$provider.md || exit; done

demo: build
	scripts/install-tools pulumi consul
	$(MVN) --quiet package -DskipTests --projects e2e --also-make
	scripts/run-java e2e dev.purlin.e2e.Demo

test: build
	scripts/install-tools pulumi consul tofu openssh jdk
	scripts/install-packages
	node_modules/.bin/tsc
	$(MVN) package

test-host:
	@MVN='$(MVN)' exec scripts/test-host

soak:
	scripts/install-tools consul tofu openssh
	rm -f target/faulted-runs
	$(MVN) test --projects consul,proxmox --also-make -Dpurlin.seeds=$(or $(SEEDS),24)
	@echo "$$(wc -l <target/faulted-runs) runs in which a fault struck"

coverage:
	scripts/install-tools consul tofu openssh
	rm -f target/jacoco.exec
	$(MVN) --activate-profiles coverage test --projects consul,proxmox --also-make
	$(MVN) --quiet --activate-profiles coverage compile jacoco:report --projects consul,proxmox --also-make
	for module in kit consul proxmox; do awk -F, -v module=$$module \
	  'NR > 1 {missed += $$8; run += $$9} END {printf "%s: %.1f%% of %d lines\n", module, 100 * run / (run + missed), run + missed}' \
	  $$module/target/site/jacoco/jacoco.csv || exit; done

lint:
	scripts/install-tools pulumi shellcheck
	scripts/install-packages
	$(or $(SHELLCHECK),.tools/shellcheck/bin/shellcheck) $(SHELL_FILES)
	.tools/python/bin/ruff check --quiet $(PYTHON_FILES)
	.tools/python/bin/ruff format --quiet --check $(PYTHON_FILES)
	for file in $(filter-out $(ON_OWN_SDK),$(PYTHON_FILES)); do .tools/python/bin/mypy --strict --no-error-summary $$file || exit; done
	node_modules/.bin/biome ci --colors=off
	node_modules/.bin/tsc --noEmit
	rm -rf $(filter-out sdk/%,$(wildcard */target/*classes examples/*/target/classes))
	$(MVN) --quiet --activate-profiles lint spotless:check test-compile

format:
	scripts/install-packages
	$(MVN) --quiet spotless:apply
	.tools/python/bin/ruff format --quiet $(PYTHON_FILES)
	node_modules/.bin/biome check --write

bench: release
	scripts/install-tools pulumi consul tofu
	scripts/install-packages
	node_modules/.bin/tsc
	scripts/run-java bench dev.purlin.bench.Bench $(BENCH)

dist: build
	rm -rf dist
	scripts/dist.py dist $(if $(PLATFORMS),--only $(PLATFORMS))

release: build
	rm -rf target/release
	scripts/dist.py target/release --unpacked

install: release
	scripts/install '$(DESTDIR)$(PREFIX)' target/release

uninstall:
	scripts/install '$(DESTDIR)$(PREFIX)'

install-sdk:
	$(MVN) --quiet install -DskipTests --activate-profiles sources --projects sdk/consul,sdk/proxmoxve --also-make

clean:
	rm -rf bin lib dist docs/reference target */target */*/target
