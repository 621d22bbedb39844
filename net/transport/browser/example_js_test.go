package browser_test

import (
	"fmt"
	"net/url"
	"syscall/js"
	"time"

	"deadreckon/net/transport/browser"
)

// A page dials the host that served it. This needs a browser, so go test only compiles it.
func ExampleDial() {
	page, err := url.Parse(js.Global().Get("location").Get("origin").String())
	if err != nil {
		fmt.Println(err)
		return
	}
	pipe := browser.Dial(page)
	defer pipe.Close()
	for ; pipe.Err() == nil; time.Sleep(time.Second / 10) {
		pipe.Send(0, []byte("hello")) // again and again, since the pipe drops it until it has connected
		if datagram, ok := pipe.Receive(0); ok {
			fmt.Printf("%s over %s\n", datagram, pipe.Info().Kind)
			return
		}
	}
	fmt.Println(pipe.Err())
}
