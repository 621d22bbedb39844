package lobby

import (
	"errors"
	"strings"
	"syscall/js"
)

// fetch uses the browser's own, since net/http would add megabytes to the download.
// It sets no header, so that a page on another site needs no preflight.
func fetch(address string, body []byte) (response, error) {
	window := js.Global()
	options := window.Get("Object").New()
	options.Set("signal", window.Get("AbortSignal").Call("timeout", patience(body).Milliseconds()))
	if body != nil {
		options.Set("method", "POST")
		options.Set("body", string(body))
		options.Set("referrerPolicy", "origin") // under the page's no-referrer, some browsers would send "Origin: null"
	}
	got, ok := await(window.Call("fetch", address, options))
	var text js.Value
	if ok {
		text, ok = await(got.Call("text"))
	}
	switch {
	case !ok && strings.HasPrefix(address, "http:") && window.Get("location").Get("protocol").String() == "https:":
		return response{}, errors.New("a page with HTTPS needs a server with HTTPS")
	case !ok: // a browser does not tell a page why
		return response{}, errors.New("it does not answer, or not as a server of rooms")
	}
	whole := text.String()
	answer := response{status: got.Get("status").Int(), body: []byte(whole[:min(len(whole), maxAnswer)])}
	if refusal := got.Get("headers").Call("get", "Deadreckon-Refusal"); refusal.Truthy() {
		answer.refusal = refusal.String()
	}
	return answer, nil
}

// await returns a promise's value, and whether it was kept.
func await(promise js.Value) (js.Value, bool) {
	values := make(chan js.Value, 1)
	kept := js.FuncOf(func(_ js.Value, args []js.Value) any { values <- args[0]; return nil })
	broken := js.FuncOf(func(js.Value, []js.Value) any { close(values); return nil })
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	value, ok := <-values
	return value, ok
}
