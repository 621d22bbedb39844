package world

import "slices"

// BreedSpec is a kind of drone that a script declares.
type BreedSpec struct {
	Breed
	Like  Kind     // the built-in drone whose shape and width it has
	Spec  KindSpec // in place of Like's
	Share float64  // of the drones that come from the nests, from 0 to 1
}

// SetBreeds declares up to MaxBreeds kinds of drone. A drone in play takes the
// new breed that has its breed's name, or else becomes a built-in one.
func (w *World) SetBreeds(breeds []*BreedSpec) {
	if len(breeds)+len(w.breeds) == 0 {
		return
	}
	w.breeds, w.Objectives.Breeds = breeds, nil
	for _, breed := range breeds {
		w.Objectives.Breeds = append(w.Objectives.Breeds, breed.Breed)
	}
	w.Objectives.Revision++
	for _, b := range w.Drones() {
		if old := b.Breed; old != nil {
			b.Breed = nil
			if i := slices.IndexFunc(breeds, func(s *BreedSpec) bool { return s.Name == old.Name }); i >= 0 {
				b.Breed = breeds[i]
			}
			b.Weapon = b.Spec().Weapon
			w.publishBreed(b)
		}
	}
}

func (w *World) publishBreed(b *Body) {
	w.Objectives.SetBreedOf(b.ID, uint8(slices.Index(w.breeds, b.Breed)+1))
}

// pickBreed returns the breed of the next drone from a nest, or nil for a
// built-in one. Shares that add up to more than 1 are scaled down.
func (w *World) pickBreed() *BreedSpec {
	total := 0.0
	for _, breed := range w.breeds {
		total += breed.Share
	}
	if total == 0 {
		return nil
	}
	roll := w.random.Float64() * max(total, 1)
	for _, breed := range w.breeds {
		if roll -= breed.Share; roll < 0 {
			return breed
		}
	}
	return nil
}
