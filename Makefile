GO ?= go
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint
NAGA_VERSION := 30.0.1
NAGA := .tools/naga-$(NAGA_VERSION)
WITH_NAGA := PATH="$(CURDIR)/$(NAGA)/bin:$$PATH"
FYNE_VERSION := v1.7.4
FYNE := .tools/fyne-$(FYNE_VERSION)/fyne
# The packages that start goroutines, or are shared by them.
CONCURRENT := ./render ./render/contour ./render/mesh/... ./shape ./internal/base/parallel ./internal/photo ./internal/model ./internal/model/export \
	$(addprefix ./ui/internal/core/,background exporting preview recovery settings watch)

.PHONY: run build quick test test-arm64 cross gofmt lint naga docs docs-commands recording meshcheck interop rhai-answers bench bench-nearest bench-offset bench-photo bench-jobs bench-gpu bench-window bench-passes limits clean

run: build
	./zeroset $(FILE)

build:
	@sh scripts/system-packages.sh run
	$(GO) build -o zeroset .

# The check before a commit, which needs only Go. It leaves out the window, which needs cgo, and the slow tests.
WITHOUT_CGO = $(filter-out %/zeroset/ui,$(shell CGO_ENABLED=0 $(GO) list -e -find ./...))
quick: gofmt
	@echo go vet; CGO_ENABLED=0 $(GO) vet $(WITHOUT_CGO)
	@echo go test -short; CGO_ENABLED=0 $(GO) test -short $(WITHOUT_CGO)

# The whole suite. It installs what it needs.
test: lint cross naga
	$(WITH_NAGA) $(GO) test -timeout 30m ./...
	$(GO) test -race -short -timeout 30m $(CONCURRENT)
ifeq ($(shell $(GO) env GOOS GOARCH),linux amd64)
	$(MAKE) test-arm64
endif

# The NEON back end, under emulation: the suite that every back end passes, then pictures, meshes and tables.
ARM64_TEST := GOARCH=arm64 CGO_ENABLED=0 $(GO) test -timeout 30m -exec qemu-aarch64-static
test-arm64:
	@sh scripts/system-packages.sh arm64
	$(ARM64_TEST) ./jit/... ./internal/simd/... ./internal/base/f32 ./internal/eval/tape
	$(ARM64_TEST) -short -run 'BruteForce|Solids|SignsAgree' ./render/... ./internal/table/...

# The command line, without the window, for each system.
TARGETS ?= linux/amd64 linux/arm64 darwin/arm64 windows/amd64
cross:
	@for target in $(TARGETS); do \
		echo "building for $$target"; \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} $(GO) build -o .tools/$$target/ . || exit 1; \
	done

gofmt:
	@unformatted=$$("$$($(GO) env GOROOT)/bin/gofmt" -l .) && test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }

lint: gofmt $(LINT)
	@sh scripts/system-packages.sh test
	$(GO) vet ./...
	$(LINT) run

$(LINT):
	@sh scripts/system-packages.sh test
	CGO_ENABLED=0 GOBIN="$(CURDIR)/$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# naga validates WGSL, and translates it so that it can be run. It is quickest to build unoptimised.
# Without it those tests are skipped, except under .ci/run.
naga:
	@export $(WITH_NAGA); if [ "$$(naga --version 2>/dev/null)" = $(NAGA_VERSION) ]; then :; \
	elif sh scripts/system-packages.sh rust && command -v cargo >/dev/null; then \
		cargo install naga-cli --version $(NAGA_VERSION) --locked --debug --config profile.dev.debug=false --root $(NAGA); \
	else echo "The tests of WGSL need naga, which needs Rust: see https://rustup.rs"; test -z "$$ZEROSET_REQUIRE_TOOLS"; fi

# The archive, the .deb and the Windows app, in dist. docs/install.md describes them.
.PHONY: package package-linux package-windows package-check
package: package-linux package-windows

package-linux package-windows: package-%: $(FYNE)
	@sh scripts/system-packages.sh $*
	sh scripts/package/build.sh $* "$(CURDIR)/$(FYNE)"

$(FYNE):
	CGO_ENABLED=0 GOBIN="$(CURDIR)/$(@D)" $(GO) install fyne.io/tools/cmd/fyne@$(FYNE_VERSION)

# Installs Zeroset in each way, outside the checkout, and uses it. WAYS picks some.
WAYS ?= deb archive go wine
package-check: package
	@sh scripts/system-packages.sh installing
	sh scripts/package/check.sh $(WAYS)

# The listing of exported names that a test compares.
.PHONY: api
api:
	$(GO) test ./internal/testing/architecture -run API -update

# The reference, the gallery, and the pictures of scripts in the manual.
docs:
	CGO_ENABLED=0 $(GO) run ./scripts/manual

# Runs the manual's examples of the command line, as they are written.
docs-commands: build
	@sh scripts/system-packages.sh test
	sh scripts/docs-commands.sh

# The film of the real window that the README opens with.
recording: build
	@sh scripts/system-packages.sh recording
	sh scripts/record.sh ./zeroset docs/window.gif

# The sample photograph is itself a script's picture.
assets/samples/mountains.png: assets/examples/mountains.zs
	CGO_ENABLED=0 $(GO) run . render $< -o $@ --transparent --size 500x750 --bounds=-49.5,-74.25,49.5,74.25

# An exact checker that is not ours judges 2,000 random models and the examples, and distances are measured. docs/contributing/testing.md says where it goes.
meshcheck:
	$(GO) test ./render/mesh -run 'OutsideChecker|RandomDetail|ExamplesAreWithin' -timeout 0 -all

# Each fuzz target in turn, for FUZZTIME. FUZZ picks some by package or name, as in FUZZ=svg.
FUZZTIME ?= 10m
.PHONY: fuzz
fuzz:
	@targets=$$(grep -ro --include='*_test.go' '^func Fuzz[A-Za-z0-9]*' . | sed 's|/[^/]*:func |:|' | sort | grep -e '$(FUZZ)') || \
		{ echo "No fuzz target matches $(FUZZ)"; exit 1; }; \
	for target in $$targets; do \
		echo "fuzzing $$target"; \
		CGO_ENABLED=0 $(GO) test $${target%:*} -run '^$$' -fuzz "^$${target#*:}\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit 1; \
	done

# Other people's programs read the exports. Debian's Python has its packages; the newer lib3mf is from PyPI.
LIB3MF_VERSION := 2.5.0
INTEROP := .tools/interop-$(LIB3MF_VERSION)
interop:
	@sh scripts/system-packages.sh interop
	@test -e $(INTEROP)/ready || { /usr/bin/python3 -m venv --system-site-packages $(INTEROP) && \
		$(INTEROP)/bin/pip install -q lib3mf==$(LIB3MF_VERSION) && touch $(INTEROP)/ready; }
	CGO_ENABLED=0 $(GO) build -o .tools/zeroset .
	ZEROSET=$(CURDIR)/.tools/zeroset $(INTEROP)/bin/python -B -m unittest discover -v -s scripts/interop

# Records what the fidget crate makes of our Rhai scripts, for the tests to compare with. It needs Rust.
RHAI_DATA := internal/frontend/rhai/testdata
rhai-answers:
	@mkdir -p .tools
	cargo run --manifest-path bench/fidget/Cargo.toml --locked --features rhai -- scripts $(RHAI_DATA)/scripts.txt > .tools/answers.jsonl
	mv .tools/answers.jsonl $(RHAI_DATA)

# MODELS is the folder with Fidget's models, and BENCH has flags such as -only bear.
MODELS ?= $(wildcard $(or $(ZEROSET_EXTRAS),../shared)/models)
bench: build
	@command -v cargo >/dev/null || { echo "The benchmark builds Fidget, which needs Rust: see https://rustup.rs"; exit 1; }
	cd bench/fidget && cargo build --release --locked
	CGO_ENABLED=0 $(GO) build -o .tools/zeroset .
	$(GO) run ./bench/compare -models "$(MODELS)" $(BENCH)
	$(if $(BENCH),,$(MAKE) bench-nearest bench-offset bench-photo bench-window)

# Nearest points, beside fcpw and libigl from PyPI. MESHES are STL or OBJ files.
PEERS := .tools/fcpw-1.2.0-libigl-2.6.3
MESHES ?= assets/samples/pebble.stl $(wildcard $(addprefix $(or $(ZEROSET_EXTRAS),../shared)/real/meshes/,fandisk.obj x-carriage.stl beast.obj nefertiti.obj))
bench-nearest:
	@sh scripts/system-packages.sh python
	@test -e $(PEERS)/ready || { /usr/bin/python3 -m venv $(PEERS) && \
		$(PEERS)/bin/pip install -q numpy fcpw==1.2.0 libigl==2.6.3 && touch $(PEERS)/ready; }
	CGO_ENABLED=0 $(GO) run ./bench/nearest -python $(PEERS)/bin/python $(MESHES)

# Offsets, beside Manifold's Minkowski sum from PyPI. GROWN are closed STL files.
OFFSET_PEERS := .tools/manifold3d-4.0.0-libigl-2.6.3
GROWN ?= $(wildcard $(or $(ZEROSET_EXTRAS),../shared)/real/meshes/x-end-idler.stl)
bench-offset:
	@sh scripts/system-packages.sh python
	@test -e $(OFFSET_PEERS)/ready || { /usr/bin/python3 -m venv $(OFFSET_PEERS) && \
		$(OFFSET_PEERS)/bin/pip install -q numpy manifold3d==4.0.0 libigl==2.6.3 && touch $(OFFSET_PEERS)/ready; }
	CGO_ENABLED=0 $(GO) build -o .tools/zeroset .
	$(OFFSET_PEERS)/bin/python bench/offset/compare.py .tools/zeroset $(GROWN)

# Photographs, beside Mitsuba 3 from PyPI. BENCH has flags such as -only glass.
PHOTO_PEER := .tools/mitsuba-3.9.1
bench-photo:
	@sh scripts/system-packages.sh python
	@test -e $(PHOTO_PEER)/ready || { /usr/bin/python3 -m venv $(PHOTO_PEER) && \
		$(PHOTO_PEER)/bin/pip install -q numpy mitsuba==3.9.1 && touch $(PHOTO_PEER)/ready; }
	CGO_ENABLED=0 $(GO) run ./bench/photo -python $(PHOTO_PEER)/bin/python $(BENCH)

# What users wait for, on the commit BASE and on the checkout, in under ten minutes. JOBS is a folder of more scripts,
# and BENCH has flags such as -only polar. The default BASE is the release.
BASE ?= ccb4da0
bench-jobs:
	@CGO_ENABLED=0 $(GO) run ./bench/jobs -base "$(BASE)" -scripts "$(JOBS)" $(BENCH)

# The GPU's rows alone, which need no Rust.
bench-gpu: build
	$(GO) run ./bench/compare -models "$(MODELS)" -only '^gpu'

bench-window:
	$(GO) test -run '^$$' -bench Key -benchtime 3000x ./ui
	$(GO) test -run '^$$' -bench . -timeout 0 ./ui/internal/core/preview

# The tables of docs/optimiser.md. BENCH has flags such as -only bear.
bench-passes:
	CGO_ENABLED=0 $(GO) run ./bench/passes -models "$(MODELS)" $(BENCH)

# What each refusal of docs/limits.md costs, and how cost grows. BENCH has flags such as -only loop.
limits:
	CGO_ENABLED=0 $(GO) build -o .tools/zeroset .
	$(GO) run ./bench/limits $(BENCH)

clean:
	rm -rf zeroset dist .tools bench/fidget/target
