GO ?= go
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint
# The packages that start goroutines, or are shared by them.
CONCURRENT := ./render/... ./internal/preview

.PHONY: run build test lint bench clean

run: build
	./zeroset $(FILE)

build:
	@sh scripts/system-packages.sh run
	$(GO) build -o zeroset .

test: lint
	CGO_ENABLED=0 $(GO) build -o /dev/null .
	$(GO) test ./...
	$(GO) test -race $(CONCURRENT)

lint: $(LINT)
	@sh scripts/system-packages.sh test
	@unformatted=$$("$$($(GO) env GOROOT)/bin/gofmt" -l .) && test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	$(GO) vet ./...
	$(LINT) run

$(LINT):
	CGO_ENABLED=0 GOBIN="$(CURDIR)/$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

bench:
	$(GO) test -run '^$$' -bench . ./bench

clean:
	rm -rf zeroset .tools
