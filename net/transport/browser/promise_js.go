package browser

import (
	"context"
	"syscall/js"
)

// object is what syscall/js turns into a JavaScript object.
type object = map[string]any

// await waits for a promise to settle.
func await(ctx context.Context, promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var callback js.Func
	callback = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		callback.Release()
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", callback)
	select {
	case outcome := <-settled:
		if outcome.Get("status").String() == "rejected" {
			return js.Undefined(), js.Error{Value: outcome.Get("reason")}
		}
		return outcome.Get("value"), nil
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	}
}

// catch, when deferred, turns a JavaScript exception or a missing feature into an error.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		*err = thrown
	case *js.ValueError:
		*err = thrown
	default:
		panic(thrown)
	}
}
