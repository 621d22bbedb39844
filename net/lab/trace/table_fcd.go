package trace

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
)

var startsXML = regexp.MustCompile(`^\s*<[?!\pL]`)

// fcdObjects reads SUMO's floating car data: in each timestep, an element for each vehicle, person or container.
func fcdObjects(text *textReader, lines io.Reader) nextObjects {
	decoder := xml.NewDecoder(lines)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	depth, time := 0, ""
	return func() ([]object, error) {
		text.inRow = 0
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, lineError(int32(syntax.Line), "the XML is broken: %s", syntax.Msg)
		}
		switch element := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if depth++; depth == 1 && element.Name.Local != "fcd-export" {
				return nil, lineError(int32(line), "this is XML of the kind %s, and only SUMO's fcd-export is read; save the positions as CSV, under the header t,id,x,y", quote(element.Name.Local))
			}
			row := object{line: int32(line), list: element.Name.Local, pairs: []pair{{"timestep_time", time}}}
			for _, attribute := range element.Attr {
				switch key := attribute.Name.Local; key {
				case "time":
					time = attribute.Value
				case "id", "x", "y", "z":
					row.pairs = append(row.pairs, pair{key, attribute.Value})
				}
			}
			if depth > 2 && len(row.pairs) > 1 {
				return []object{row}, nil
			}
		}
		return nil, err
	}
}
