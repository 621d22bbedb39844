package protocol

import (
	"bytes"
	"compress/flate"
	"io"
)

// maxReport is the most bytes of the scheduler's report, as JSON.
const maxReport = 256 << 10

// ReportCodec compresses the scheduler's reports, which are columns of much the same numbers. It keeps its tables, which are large.
type ReportCodec struct {
	deflater *flate.Writer
	inflater io.ReadCloser
}

// Post returns the post of a report.
func (c *ReportCodec) Post(report []byte) []byte {
	if c.deflater == nil {
		c.deflater, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	post := bytes.NewBuffer([]byte{ReportPost})
	c.deflater.Reset(post)
	c.deflater.Write(report) // a Buffer takes all
	c.deflater.Close()
	return post.Bytes()
}

// Parse returns the report in what follows a post's first byte.
func (c *ReportCodec) Parse(body []byte) ([]byte, error) {
	if c.inflater == nil {
		c.inflater = flate.NewReader(nil)
	}
	c.inflater.(flate.Resetter).Reset(bytes.NewReader(body), nil) // it cannot fail
	report, err := io.ReadAll(io.LimitReader(c.inflater, maxReport+1))
	if err != nil || len(report) > maxReport {
		return nil, ErrMalformed
	}
	return report, nil
}
