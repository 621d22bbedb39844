package levels

import "syscall/js"

// toNFC uses the browser's own tables, to keep the download small.
func toNFC(text string) string {
	return js.Global().Get("String").Get("prototype").Get("normalize").Call("call", text).String()
}
