BINARY ?= deadreckon
WEB ?= build/web
LISTEN ?= :7777

.PHONY: web embed build serve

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
