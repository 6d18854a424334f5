# PULUMI, CONSUL and TOFU name your own programs; otherwise pinned ones are installed into .tools/.
MVN = mvn --batch-mode --no-transfer-progress $(MVNFLAGS)
PYTHON_FILES = $(shell git ls-files '*.py')
SHELL_FILES = .ci/run $(filter-out %.txt,$(wildcard scripts/*))

.PHONY: build demo test test-host soak lint format bench dist install-sdk clean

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
	scripts/install-tools pulumi consul tofu openssh
	scripts/install-packages
	node_modules/.bin/tsc
	$(MVN) package

test-host:
	@MVN='$(MVN)' exec scripts/test-host

soak:
	scripts/install-tools consul openssh
	$(MVN) test --projects consul,proxmox --also-make -Dpurlin.seeds=$(or $(SEEDS),9)

lint:
	scripts/install-tools pulumi shellcheck
	scripts/install-packages
	$(or $(SHELLCHECK),.tools/shellcheck/bin/shellcheck) $(SHELL_FILES)
	.tools/python/bin/ruff check --quiet $(PYTHON_FILES)
	.tools/python/bin/ruff format --quiet --check $(PYTHON_FILES)
	for file in $(PYTHON_FILES); do .tools/python/bin/mypy --strict --no-error-summary $$file || exit; done
	node_modules/.bin/biome ci --colors=off
	node_modules/.bin/tsc --noEmit
	rm -rf $(filter-out sdk/%,$(wildcard */target/*classes examples/*/target/classes))
	$(MVN) --quiet --activate-profiles lint spotless:check test-compile

format:
	scripts/install-packages
	$(MVN) --quiet spotless:apply
	.tools/python/bin/ruff format --quiet $(PYTHON_FILES)
	node_modules/.bin/biome check --write

bench: build
	scripts/install-tools pulumi consul tofu
	scripts/install-packages
	scripts/run-java bench dev.purlin.bench.Bench $(BENCH)

dist: build
	scripts/dist

install-sdk:
	$(MVN) --quiet install -DskipTests --activate-profiles sources --projects sdk/consul,sdk/proxmoxve --also-make

clean:
	rm -rf bin lib dist docs/reference target */target */*/target
