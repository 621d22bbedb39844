# Each target is one of the commands that the README and docs/ describe.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -X main.version=$(VERSION)
PREFIX ?= $(HOME)/.local
HOURS ?= 2
FUZZTIME ?= 5m
BINARY ?= deadreckon
WEB ?= build/web
LISTEN ?= :7777
DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: run test race lint e2e bench soak fuzz web embed build serve install dist pictures bench-frames

run:
	go run .

test:
	go test ./...

race:
	go test -race -short -timeout 30m ./...

# staticcheck is built first, because under GOOS=js `go tool` would build it for the browser.
lint:
	@unformatted=$$(gofmt -l .); if [ -n "$$unformatted" ]; then echo "not gofmt'd:"; echo "$$unformatted"; exit 1; fi
	go vet -tags e2e ./...
	GOOS=js GOARCH=wasm go vet ./...
	go build -o build/staticcheck honnef.co/go/tools/cmd/staticcheck
	build/staticcheck -tags e2e ./...
	GOOS=js GOARCH=wasm build/staticcheck ./...

# Needs Xvfb, xdotool and Chromium; .ci/run lists the Debian packages.
e2e:
	go test -tags e2e -count=1 -timeout 60m -v ./game/e2e/...

bench:
	go test -run '^$$' -bench . -cpu 1 -p 1 -timeout 60m ./...

soak:
	go test ./game/internal/sim -run TestSoak -count=1 -v -timeout 0 -hours $(HOURS)
	go test ./game/internal/server -run Churn -count=1 -v -churn 1000

fuzz:
	@set -e; for package in $$(go list ./...); do \
		for fuzzer in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "== $$package $$fuzzer"; \
			go test $$package -run '^$$' -fuzz "^$$fuzzer$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s; \
		done; \
	done

# The browser client, as a folder that any web server can serve.
web:
	mkdir -p "$(WEB)"
	GOOS=js GOARCH=wasm go build -trimpath -ldflags='-s -w $(LDFLAGS)' -o "$(WEB)/deadreckon.wasm" .
	gzip -9 -n -f "$(WEB)/deadreckon.wasm"
	cp assets/web/index.html assets/web/launch.js assets/web/icon.svg "$(WEB)/"
	cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" > "$(WEB)/wasm_exec.js"
	chmod a+r,a-x "$(WEB)"/*.gz

# Puts that folder where the build tag webclient embeds it.
embed: web
	rm -rf assets/web/built
	mkdir assets/web/built
	cd "$(WEB)" && cp index.html launch.js icon.svg wasm_exec.js deadreckon.wasm.gz "$(CURDIR)/assets/web/built/"

# One binary, with the browser client inside.
build: embed
	go build -trimpath -tags webclient -ldflags='$(LDFLAGS)' -o "$(BINARY)" .

# Hosts a match for other people, so it listens on every interface. ARGS adds flags.
serve: build
	"$(if $(filter /%,$(BINARY)),,./)$(BINARY)" serve -listen $(LISTEN) $(ARGS)

install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 "$(BINARY)" "$(DESTDIR)$(PREFIX)/bin/deadreckon"

dist: embed
	bash .ci/dist "$(VERSION)" "$(WEB)" "$(DIST)" $(PLATFORMS)

# The README's screenshot and animation: the autopilot's play, drawn by the game's own view. Needs Xvfb.
pictures:
	mkdir -p docs/img
	xvfb-run -a go run -tags e2e ./game/internal/view/film -overlays all -start 27s docs/img/play.png
	xvfb-run -a go run -tags e2e ./game/internal/view/film -overlays 1,2,3,4,5 -start 24s docs/img/play.gif

# Frame rates of the real window, with and without the overlays and the horde. Needs Xvfb and xdotool.
bench-frames:
	go test -tags e2e -run '^$$' -bench FrameRate -benchtime 1x ./game/e2e
