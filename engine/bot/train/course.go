package train

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/internal/core"
)

// course is the making of one file of weights. It goes in lessons: each plays games with the weights so
// far, and then studies the latest samples.
type course struct {
	// games are played in turn. The first names the file.
	games []string
	// samples is the number of new samples in each of the course's lessons.
	samples int
	// trace is how much of a later surprise a position's target takes over, for each round between them.
	trace float64
}

const (
	lessons = 200
	// memory is the number of lessons for which a sample is kept.
	memory = 30
	// reviews is how often a sample is studied, on average.
	reviews   = 9
	batchSize = 512
	firstRate = 0.0025
)

// progress is a course under way. The fields are exported for a checkpoint.
type progress struct {
	Seed    uint64
	Each    int // the course's samples
	Lesson  int
	Model   *model
	Samples []sample
}

func rulesOf(v *engine.Variant) *core.Rules {
	start := v.Start()
	return (*core.Opaque)(&start).Grid().Rules
}

func (c course) variants() (variants []*engine.Variant, err error) {
	for _, id := range c.games {
		v, err := engine.VariantByID(id)
		if err != nil {
			return nil, err
		}
		variants = append(variants, v)
	}
	return variants, nil
}

// resume reads a checkpoint, or without one begins.
func (c course) resume(rules *core.Rules, seed uint64, checkpoint []byte) (*progress, error) {
	if checkpoint == nil {
		return &progress{Seed: seed, Each: c.samples, Model: newModel(rules, rand.New(rand.NewPCG(seed, lessons)))}, nil
	}
	var p progress
	if err := gob.NewDecoder(bytes.NewReader(checkpoint)).Decode(&p); err != nil {
		return nil, fmt.Errorf("the checkpoint is damaged: %w", err)
	}
	if p.Seed != seed || p.Each != c.samples || p.Model == nil || p.Model.head(0) != int(eval.Features(rules)) {
		return nil, errors.New("the checkpoint is of another seed, size or set of features")
	}
	return &p, nil
}

// lesson returns the root of the mean squared error on the new samples, before they were studied. Its
// draws depend on the seed and its number alone, so a resumed course ends as an unbroken one does.
func (c course) lesson(p *progress, variants []*engine.Variant) (miss float64) {
	random := rand.New(rand.NewPCG(p.Seed, uint64(p.Lesson)))
	judge := eval.Judge{Network: network.New(p.Model.rounded())}
	self := player{judge: judge, random: random, glance: search.NewGlance(judge), trace: c.trace}
	old := len(p.Samples)
	for len(p.Samples) < old+c.samples {
		p.Samples = self.play(variants[random.IntN(len(variants))], p.Samples)
	}
	miss = p.Model.miss(p.Samples[old:])
	// The first lessons are soon outdated, so the memory grows with the course.
	p.Samples = p.Samples[max(0, len(p.Samples)-c.samples*min(memory, 2+p.Lesson/4)):]
	left := 1 - float64(p.Lesson)/lessons
	for range max(1, c.samples*reviews/batchSize) {
		for range batchSize {
			p.Model.study(&p.Samples[random.IntN(len(p.Samples))])
		}
		p.Model.step(float32(firstRate * (0.02 + left)))
	}
	p.Lesson++
	return miss
}

func (m *model) miss(samples []sample) float64 {
	var p pass
	total := 0.0
	for i := range samples {
		m.forward(&samples[i].Input, &p)
		gap := p.shares[0] - samples[i].Target[0]
		total += gap * gap
	}
	return math.Sqrt(total / float64(len(samples)))
}

func (p *progress) checkpoint() ([]byte, error) {
	var file bytes.Buffer
	err := gob.NewEncoder(&file).Encode(p)
	return file.Bytes(), err
}
