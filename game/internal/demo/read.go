package demo

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sort"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Limits on what a small file can make a reader hold.
const (
	maxPart       = 4 << 20 // bytes, once inflated
	maxNotes      = 1 << 20 // bytes of one block's
	maxBlocks     = 2 * MaxFrames / BlockFrames
	maxDictionary = 32 << 10 // DEFLATE's window
	cachedBlocks  = 24
)

// ErrNotDemo is the error for a file of another kind.
var ErrNotDemo = errors.New("it is not a Deadreckon demo")

var errTooLarge = fmt.Errorf("a demo is limited to %d MB and %v hours, and its notes to about as much memory", MaxBytes>>20, world.Duration(MaxFrames).Hours())

// Is reports whether a file that begins with these bytes is meant to be a demo.
func Is(start []byte) bool { return bytes.HasPrefix(start, []byte(magic[:6])) }

// Read reads a whole demo. It refuses a file of another kind after its first bytes, and one of more than MaxBytes.
func Read(r io.Reader) (*Demo, error) {
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(r, int64(len(magic)+1))); err != nil {
		return nil, err
	}
	if err := checkStart(data.Bytes()); err != nil {
		return nil, err
	}
	if _, err := data.ReadFrom(io.LimitReader(r, MaxBytes)); err != nil {
		return nil, err
	}
	return Open(data.Bytes())
}

func checkStart(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("the file is empty")
	case !Is(data):
		return ErrNotDemo
	case len(data) <= len(magic):
		return errNoPlay
	case string(data[:len(magic)]) != magic:
		return errors.New("the demo is damaged: something changed its line endings, as if it were text")
	case data[len(magic)] != version:
		return fmt.Errorf("the demo is in format %d, and this game reads format %d; a newer release may open it", data[len(magic)], version)
	}
	return nil
}

var errNoPlay = errors.New("the demo ends before its first frame")

// Open reads a demo in memory, and keeps data. A file that was cut short opens, up to its last whole block.
func Open(data []byte) (*Demo, error) { return open(data, map[string]*levels.Level{}) }

// open takes the levels that are already checked, by their binary form.
func open(data []byte, known map[string]*levels.Level) (*Demo, error) {
	if err := checkStart(data); err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, errTooLarge
	}
	cache := new(blockCache)
	d := &Demo{Scale: 1, levels: known, blocks: cache, frame: cache.frame}
	for at, count := len(magic)+1, 0; at < len(data) && !d.Complete; count++ {
		b, size, ok := cut(data[at:])
		var err error
		switch {
		case !ok && cutShort(data[at:], size):
			size = len(data) - at
		case !ok:
			err = errors.New("a checksum does not match")
		case count > maxBlocks || d.Frames+b.frames > MaxFrames || cache.noteWeight > MaxNoteWeight:
			return nil, errTooLarge
		default:
			err = d.takeBlock(b)
		}
		if err != nil {
			return nil, fmt.Errorf("the demo is damaged at byte %d, %.0f s in: %w", at, d.Length().Seconds(), err)
		}
		at += size
	}
	if d.Frames == 0 {
		return nil, errNoPlay
	}
	return d, nil
}

// block is a block in a file. Its parts are still compressed.
type block struct {
	kind          byte
	frames, start int // how many, and the number of the first
	first, second []byte
}

// cut returns the block at the start of data, the size that its head gives it, and whether it is whole.
func cut(data []byte) (b block, size int, ok bool) {
	if len(data) < headBytes {
		return b, headBytes, false
	}
	middle := headBytes + int(min(binary.BigEndian.Uint32(data[6:]), MaxBytes))
	size = middle + int(min(binary.BigEndian.Uint32(data[10:]), MaxBytes))
	if size > len(data) || crc32.ChecksumIEEE(data[4:size]) != binary.BigEndian.Uint32(data) {
		return b, size, false
	}
	return block{kind: data[4], frames: int(data[5]), first: data[headBytes:middle], second: data[middle:size]}, size, true
}

// cutShort reports whether a bad block is only where writing stopped. After a
// power cut, a file system may leave zeros in place of the last writes.
func cutShort(rest []byte, size int) bool {
	return !bytes.HasSuffix(rest, End()) && len(bytes.TrimRight(rest, "\x00")) <= size
}

func (d *Demo) takeBlock(b block) error {
	switch started := d.blocks.names != nil; {
	case started == (b.kind == headerBlock):
		return errors.New("its header is out of place")
	case b.kind == headerBlock:
		return d.takeHeader(b)
	case b.kind != playBlock && b.frames == 0:
		d.Complete = b.kind == endBlock
		return nil
	case b.kind != playBlock || b.frames == 0 || b.frames > BlockFrames:
		return errors.New("a block has the wrong number of frames")
	}
	text, err := d.blocks.inflate(b.first)
	if err != nil {
		return err
	}
	var notes []Note
	if len(text) > maxNotes || len(text) > 0 && json.Unmarshal(text, &notes) != nil || len(d.rounds) == 0 && len(notes) == 0 {
		return errors.New("its notes are malformed")
	}
	d.blocks.noteWeight += weigh(notes, text)
	for i := range notes {
		n := &notes[i]
		if n.Frame < 0 || n.Frame >= b.frames || i > 0 && n.Frame <= notes[i-1].Frame {
			return errors.New("its notes are out of order")
		}
		if err := d.take(n, d.Frames+n.Frame); err != nil {
			return err
		}
	}
	b.start, d.Frames = d.Frames, d.Frames+b.frames
	d.blocks.all = append(d.blocks.all, b)
	return nil
}

func (d *Demo) takeHeader(b block) error {
	text, err := d.blocks.inflate(b.first)
	if err != nil {
		return err
	}
	var h header
	if json.Unmarshal(text, &h) != nil || h.TickRate != world.TickRate || h.Origin != FromHost && h.Origin != FromGuest ||
		slices.ContainsFunc(h.Weapons, func(w Weapon) bool { return !w.valid() }) {
		return errors.New("its header is malformed")
	}
	d.Origin, d.Recorded, d.blocks.names = h.Origin, h.Recorded, newNames(&h)
	dictionary, err := d.blocks.inflate(b.second)
	d.blocks.dictionary = bytes.Clone(dictionary[max(len(dictionary)-maxDictionary, 0):])
	return err
}

// Err reports the first block whose frames could not be decoded. Such frames
// are empty. The checksums held, so the program that wrote them was at fault.
func (d *Demo) Err() error {
	if d.blocks == nil {
		return nil
	}
	return d.blocks.err
}

// blockCache decodes frames, and keeps those of the blocks last used.
type blockCache struct {
	all        []block
	names      *names
	recent     []decoded // the latest first
	err        error
	noteWeight int

	dictionary []byte
	inflater   io.ReadCloser
	inflated   bytes.Buffer
}

type decoded struct {
	start  int
	frames []Frame
}

func (c *blockCache) frame(number int) *Frame {
	i := slices.IndexFunc(c.recent, func(d decoded) bool { return number >= d.start && number < d.start+len(d.frames) })
	if i < 0 {
		b := c.all[sort.Search(len(c.all), func(i int) bool { return c.all[i].start > number })-1]
		frames, err := c.decode(b)
		if err != nil {
			frames = make([]Frame, b.frames)
			if c.err == nil {
				c.err = fmt.Errorf("the demo is damaged %.0f s in: %w", world.Duration(b.start).Seconds(), err)
			}
		}
		i = min(len(c.recent), cachedBlocks-1)
		c.recent = append(c.recent[:i], decoded{b.start, frames})
	}
	found := c.recent[i]
	copy(c.recent[1:i+1], c.recent[:i])
	c.recent[0] = found
	return &found.frames[number-found.start]
}

func (c *blockCache) decode(b block) ([]Frame, error) {
	data, err := c.inflate(b.second)
	if err != nil {
		return nil, err
	}
	frames := make([]Frame, b.frames)
	if data, err = decodeFrames(frames, b.start, data, c.names); err != nil {
		return nil, err
	}
	return frames, readExtras(data, frames, b.start)
}

// inflate returns a part's bytes, which are valid until the next call.
func (c *blockCache) inflate(part []byte) ([]byte, error) {
	if len(part) == 0 {
		return nil, nil
	}
	if c.inflater == nil {
		c.inflater = flate.NewReader(nil)
	}
	c.inflated.Reset()
	c.inflater.(flate.Resetter).Reset(bytes.NewReader(part), c.dictionary) // it cannot fail
	if size, err := c.inflated.ReadFrom(io.LimitReader(c.inflater, maxPart+1)); err != nil || size > maxPart {
		return nil, errors.New("a block cannot be inflated")
	}
	return c.inflated.Bytes(), nil
}
