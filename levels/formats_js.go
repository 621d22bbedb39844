package levels

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"syscall/js"
)

// The browser's download leaves out Zstandard and encoding/xml, which would add over 40 kB. The browser parses XML itself.

type xmlName struct{ Local string }

func decodeXML[T any](text []byte, into *T) error {
	if bytes.Contains(text, []byte("<!ENTITY")) { // which the browser would expand
		return errors.New("not XML as Tiled writes it: it declares an entity")
	}
	document := js.Global().Get("DOMParser").New().Call("parseFromString", string(bytes.TrimSpace(text)), "text/xml")
	if problem := document.Call("querySelector", "parsererror"); !problem.IsNull() {
		if cause := problem.Call("querySelector", "div"); !cause.IsNull() { // some browsers put headings round it
			problem = cause
		}
		return fmt.Errorf("not valid XML: %.200s", strings.TrimSpace(problem.Get("textContent").String()))
	}
	root, err := elementOf(document.Get("documentElement"), 0)
	if err != nil {
		return err
	}
	return root.fill(reflect.ValueOf(into))
}

func elementOf(node js.Value, depth int) (*element, error) {
	const elementNode, textNode, cdataNode = 1, 3, 4
	if depth > 2*maxLayers {
		return nil, errors.New("its XML is nested too deeply")
	}
	e := &element{name: node.Get("localName").String(), attributes: map[string]string{}}
	attributes := node.Get("attributes")
	for i := range attributes.Length() {
		each := attributes.Index(i)
		e.attributes[each.Get("localName").String()] = each.Get("value").String()
	}
	for next := node.Get("firstChild"); !next.IsNull(); next = next.Get("nextSibling") {
		switch next.Get("nodeType").Int() {
		case textNode, cdataNode:
			e.text = append(e.text, next.Get("data").String()...)
		case elementNode:
			child, err := elementOf(next, depth+1)
			if err != nil {
				return nil, err
			}
			e.children = append(e.children, child)
		}
	}
	return e, nil
}

func zstdReader(io.Reader) (io.Reader, error) { return nil, errors.ErrUnsupported }
