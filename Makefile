# Each target is one of the commands that the README and docs/ describe.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
# A server of rooms, such as https://play.example.com/, for the static folder and as the desktop game's default.
SERVER ?=
LDFLAGS := -X deadreckon/game/internal/command.version=$(VERSION)
PREFIX ?= $(HOME)/.local
HOURS ?= 2
FUZZTIME ?= 5m
BINARY ?= deadreckon
# The folder of the main package: another module's, to build the game with its algorithms.
MAIN ?= .
WEB ?= build/web
LISTEN ?= :7777
DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# Unlike abspath, this keeps a name with spaces whole.
absolute = $(if $(filter /%,$(firstword $1)),,$(CURDIR)/)$1

.PHONY: run test race lint e2e bench soak fuzz web embed build serve install dist figures pictures bench-frames bench-rooms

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
	go test ./game/internal/bench/sim -run TestSoak -count=1 -v -timeout 0 -hours $(HOURS)
	go test ./game/internal/server -run Churn -count=1 -v -churn 1000

fuzz:
	@set -e; for package in $$(go list ./...); do \
		for fuzzer in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "== $$package $$fuzzer"; \
			go test $$package -run '^$$' -fuzz "^$$fuzzer$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x; \
		done; \
	done

# These two keep the download under 5.5 MB. LEAN leaves out the optimizations that add the most code.
LEAN := -d=variablemakehash=qn,inlfuncswithclosures=0
# Nothing is inlined in these. The tightest loops, in the scheduler, the reckoners and the painting, are left out.
COLD := archive/... bufio bytes compress/... context crypto/... embed encoding/base32 encoding/base64 encoding/csv encoding/gob encoding/hex encoding/json encoding/xml \
	flag fmt go/... hash/... image/... io/... log/... math/big net net/netip net/url os/... path/... reflect regexp/... strconv strings text/... time unicode unique \
	errors internal/bisect internal/filepathlite internal/fmtsort internal/godebug internal/buildcfg internal/poll internal/reflectlite internal/strconv internal/sync sort syscall/... vendor/... \
	golang.org/x/text/... golang.org/x/image/... golang.org/x/time/rate github.com/piglig/... github.com/ebitengine/... github.com/solarlune/resolv github.com/hajimehoshi/ebiten/... \
	$(addprefix deadreckon/,levels net/bitpack net/connect net/lab/... net/link net/measure net/replicate net/transport/... game/behavior/yhvml/...) \
	$(addprefix deadreckon/game/internal/,cli client command demo dial display host lan lobby match mod protocol room safefile scripting session settings view view/arena view/chat view/controls view/feats view/menus view/overlay/... view/sound view/tab view/tour view/tuner view/ui view/viewer world)

# The browser client, as a folder that any web server can serve.
web:
	@printf '%s\n' '$(SERVER)' | grep -Eq '^(https?://[][A-Za-z0-9._:-]+(/[A-Za-z0-9._~/-]*)?)?$$' || { echo 'SERVER must be a link such as https://play.example.com/' >&2; exit 2; }
	mkdir -p "$(WEB)"
	GOOS=js GOARCH=wasm go build -C "$(MAIN)" -trimpath -gcflags=deadreckon/...=$(LEAN) $(COLD:%='-gcflags=%=-l $(LEAN)') -ldflags='-s -w $(LDFLAGS)' -o "$(call absolute,$(WEB))/deadreckon.wasm" .
	gzip -9 -n -f "$(WEB)/deadreckon.wasm"
	cp assets/web/launch.js assets/web/icon.svg "$(WEB)/"
	sed '/name="deadreckon-server"/s|content=""|content="$(SERVER)"|' assets/web/index.html > "$(WEB)/index.html"
	cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" > "$(WEB)/wasm_exec.js"
	chmod a+r,a-x "$(WEB)"/*.gz

# Puts that folder where the build tag webclient embeds it. That page belongs to whichever host serves it, so it has no SERVER.
embed: web
	rm -rf assets/web/built
	mkdir assets/web/built
	cp assets/web/index.html assets/web/built/
	cd "$(WEB)" && cp launch.js icon.svg wasm_exec.js deadreckon.wasm.gz "$(CURDIR)/assets/web/built/"

# One binary, with the browser client inside.
build: embed
	go build -C "$(MAIN)" -trimpath -tags webclient -ldflags='$(LDFLAGS) -X deadreckon/game/internal/command.roomsServer=$(SERVER)' -o "$(call absolute,$(BINARY))" .

# Hosts a match for other people, so it listens on every interface. ARGS adds flags.
serve: build
	"$(call absolute,$(BINARY))" serve -listen $(LISTEN) $(ARGS)

install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 "$(BINARY)" "$(DESTDIR)$(PREFIX)/bin/deadreckon"

dist: embed
	SERVER="$(SERVER)" bash .ci/dist "$(VERSION)" "$(WEB)" "$(DIST)" $(PLATFORMS)

# Every figure and plot of the manual, but for timings and the soak. TRACES and LINKS are folders of
# data that docs/figures.md tells how to get; ONLY is a list of sections.
figures:
	go run ./game/internal/bench/figures -traces "$(TRACES)" -links "$(LINKS)" -only "$(ONLY)"

# The README's screenshot and animations: the autopilot's play, drawn by the game's own view. Needs Xvfb.
pictures:
	mkdir -p docs/img
	xvfb-run -a go run -tags e2e ./game/internal/view/film -overlays all -start 27s docs/img/play.png
	xvfb-run -a go run -tags e2e ./game/internal/view/film -overlays 1,2,3,4,5 -start 24s docs/img/play.gif
	mkdir -p build && rm -f build/clip.demo
	go run . sim -clients 8 -bots 0 -pilot twitch -level foundry -net average -for 30s -demo build/clip.demo
	go run . replay build/clip.demo -net average -vs foresight -from 12s -for 4s -gif docs/img/side-by-side.gif

# Frame rates of the real window, with and without the overlays and the horde. Needs Xvfb and xdotool.
bench-frames:
	go test -tags e2e -run '^$$' -bench FrameRate -benchtime 1x ./game/e2e

# What rooms cost a real server. It takes about three minutes, and wants a quiet machine.
bench-rooms:
	go test -tags e2e -run '^$$' -bench Rooms -benchtime 1x -v ./game/e2e
