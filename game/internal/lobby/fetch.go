//go:build !js

package lobby

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
)

func fetch(address string, body []byte) (response, error) {
	client := http.Client{Timeout: patience(body)}
	var got *http.Response
	var err error
	if body == nil {
		got, err = client.Get(address)
	} else {
		got, err = client.Post(address, "application/json", bytes.NewReader(body))
	}
	if failure, ok := errors.AsType[*url.Error](err); ok && failure.Timeout() {
		return response{}, errors.New("it does not answer")
	} else if err != nil {
		for errors.Unwrap(err) != nil { // the layers only repeat the address
			err = errors.Unwrap(err)
		}
		return response{}, err
	}
	defer got.Body.Close()
	text, err := io.ReadAll(io.LimitReader(got.Body, maxAnswer))
	return response{status: got.StatusCode, body: text}, err
}
