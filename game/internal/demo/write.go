package demo

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"time"

	"deadreckon/game/internal/world"
)

const (
	magic   = "DRDEMO\r\n" // the line ending shows a transfer that took the file for text
	version = 1

	// BlockFrames is the most frames in a block.
	BlockFrames = world.TickRate

	// A block's head is its checksum, its type, its number of frames, and the lengths of its two parts.
	headBytes = 4 + 1 + 1 + 4 + 4
)

// The types of block. A reader skips any other that has no frames.
const (
	headerBlock = 'H'
	playBlock   = 'P'
	endBlock    = 'E'
)

// dictionary primes the compressor with the words of notes and extras, which a
// second of play is too short to learn. Each file carries its own, so it may change.
const dictionary = `{"objectives":[{"frame":0,"shown":{"Marks":[{"ID":1,"Shape":1,"Color":2,"Label":"","At":{"X":500,"Y":375},"Radius":12,"Box":{"X":0,"Y":0},` +
	`"Carrier":65535,"Progress":0}],"Counters":null,"Announcement":{"Serial":0,"Text":"","Color":0},"Breeds":null,"BreedOf":null,"Revision":1}}],` +
	`{"schedule":{"policy":"llf","budget":8333333,"asked":[1,1,1,1,1,1,1,1,2,1],"cost":[1,1,1,1],"ran":[0,0,1,0,0,0,1,1,0],` +
	`"deferred":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],` +
	`"missed":[0,0],"laxities":[0,0,0,0,0,0,0,0],"violations":[0,0,0,0]}}` +
	`[{"frame":1,"standing":{"left":1,"winner":65535,"team_scores":[0,0,0]},"players":[{"id":1,"name":"Player","team":1,"control":1,"color":1,"shape":1,` +
	`"score":1,"kills":1,"deaths":1},{"id":2,"name":"P"}],"kills":[{"victim":1,"killer":2,"killer_kind":0,"weapon":0,"judged":1,"at":[1.125,2.375],` +
	`"seen":[1.625,2.875],"from":[1.25,2.75],"self":[1.5,2],"age":8}]},{"frame":2,"last_seen":[{"victim":1,"self":[1,2]}]},` +
	`{"frame":30,"links":[{"id":0,"rtt_ms":100,"jitter_ms":10,"loss_permille":10},{"id":1,"rtt_ms":1}]}]`

// header is the first block's first part. Its second is the dictionary of the blocks that follow.
type header struct {
	Origin   Origin    `json:"origin"`
	Recorded time.Time `json:"recorded,omitzero"`
	TickRate int       `json:"tick_rate"`
	Kinds    []string  `json:"kinds"`
	Weapons  []Weapon  `json:"weapons"`
}

// Block is up to BlockFrames frames, and the notes on them. After the first, a frame may leave out the fixtures that have not changed.
// The block's Schedule is its last frame's.
type Block struct {
	Frames []Frame
	Notes  []Note // in order
}

// Encoder makes the blocks of a demo, which go between Start and End. A block
// that starts a round needs none before it, so one may go into several
// files. The zero value is ready to use.
type Encoder struct {
	// NoteWeight is what the last block adds toward a file's MaxNoteWeight.
	NoteWeight int

	frames     frameEncoder
	compressor *flate.Writer
}

// Start returns the start of a file.
func Start(origin Origin, recorded time.Time) []byte {
	h := header{Origin: origin, Recorded: recorded.UTC().Truncate(time.Second), TickRate: world.TickRate}
	for kind := world.Kind(0); kind.Valid(); kind++ {
		h.Kinds = append(h.Kinds, kind.Spec().Name)
	}
	for weapon := range world.WeaponCount {
		h.Weapons = append(h.Weapons, weaponOf(weapon))
	}
	text, _ := json.Marshal(h)                                 // it holds nothing that cannot be encoded
	plain, _ := flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	return append(append([]byte(magic), version), seal(plain, headerBlock, 0, text, []byte(dictionary))...)
}

// Block returns the bytes of a block, which has at least one frame.
func (e *Encoder) Block(b *Block) (_ []byte, err error) {
	var notes []byte
	for _, n := range b.Notes {
		if n.Round != nil {
			if n.Round.LevelBytes, err = n.Round.Level.MarshalBinary(); err != nil {
				return nil, err
			}
		}
	}
	if len(b.Notes) > 0 {
		if notes, err = json.Marshal(b.Notes); err != nil {
			return nil, err
		}
	}
	e.NoteWeight = weigh(b.Notes, notes)
	tail, err := json.Marshal(extrasOf(b.Frames))
	if err != nil {
		return nil, err
	}
	e.frames.encode(b.Frames)
	outline := append(appendInts(nil, len(e.frames.outline)), e.frames.outline...)
	if len(notes) > maxNotes || len(outline)+len(e.frames.changes)+len(tail) > maxPart {
		return nil, errors.New("a second of play is too large for one block")
	}
	if e.compressor == nil {
		e.compressor, _ = flate.NewWriterDict(nil, flate.DefaultCompression, []byte(dictionary)) // the level is valid
	}
	return seal(e.compressor, playBlock, len(b.Frames), notes, outline, e.frames.changes, tail), nil
}

// End returns the end of a file, which marks it as complete.
func End() []byte { return seal(nil, endBlock, 0, nil) }

func seal(compressor *flate.Writer, kind byte, frames int, first []byte, second ...[]byte) []byte {
	buf := bytes.NewBuffer(make([]byte, headBytes))
	firstSize, secondSize := compress(compressor, buf, first), compress(compressor, buf, second...)
	block := buf.Bytes()
	block[4], block[5] = kind, byte(frames)
	binary.BigEndian.PutUint32(block[6:], firstSize)
	binary.BigEndian.PutUint32(block[10:], secondSize)
	binary.BigEndian.PutUint32(block, crc32.ChecksumIEEE(block[4:]))
	return block
}

// compress adds a part to buf, and returns its size there. An empty part stays
// empty. Each section of the part gets a Huffman code of its own.
func compress(compressor *flate.Writer, buf *bytes.Buffer, sections ...[]byte) uint32 {
	if len(sections) == 0 || len(sections[0]) == 0 {
		return 0
	}
	before := buf.Len()
	compressor.Reset(buf) // writing to memory cannot fail
	for i, section := range sections {
		if compressor.Write(section); i < len(sections)-1 {
			compressor.Flush()
		}
	}
	compressor.Close()
	return uint32(buf.Len() - before)
}
