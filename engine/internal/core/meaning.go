package core

import "errors"

// Validate says why a choice of switches has no meaning. The generator, the resolver and the endings
// are written for the choices that it accepts, and check nothing themselves.
func (r *Rules) Validate() error {
	if r.Layout == nil {
		return errors.New("there is no board")
	}
	endings := r.Endings
	meetings := r.Obstruction || r.Exchange || r.Interception || r.Catch
	for _, fault := range []struct {
		holds bool
		why   string
	}{
		{!r.Simultaneous && (meetings || r.XRay), "in turn there is no other mover to meet or to wait for"},
		{!r.Simultaneous && r.Resting, "a piece rests for a round, and play in turn has none"},
		{!r.Simultaneous && r.AimAtKing, "in turn a king is mated, and never taken"},
		{!r.Simultaneous && r.Wide(), "four seats play only at once"},
		{r.Simultaneous && (endings.PerpetualLoses || endings.RepetitionLoses), "when all move at once, no one seat makes a repetition"},
		{r.Simultaneous && endings.DeadMinors, "when all move at once, any piece can collide with a king"},

		{r.NoCheck && !r.AimAtKing, "without check, the king must be a target"},
		{r.NoCheck && (r.KingMustFlee || r.FaceOff), "fleeing and the face-off are rules of check"},
		{r.OwnCapture && !r.NoCheck, "a seat may capture its own king, which check forbids"},

		{r.GoDownFighting && !r.Catch, "only a caught mover goes down fighting"},
		{r.Interception && (r.Obstruction || r.Exchange || r.Catch), "interception already says what becomes of movers that meet"},
		{r.Catch && (r.Obstruction || r.Exchange), "a caught mover can neither obstruct nor swap"},
		{r.XRay && (r.Obstruction || r.Catch || r.OwnCapture), "an x-ray needs a blocker that is an enemy, and that either stays or gets away"},

		{r.HoppingCannons && !r.Dynasty, "only the Dynasty has cannons"},
		{r.Dynasty && r.Simultaneous && !r.HoppingCannons, "when all move at once, a cannon must hop"},
		{r.Wide() && (r.Dynasty || r.FaceOff || endings.Campmate), "the Dynasty, the face-off and campmate are for two seats"},
	} {
		if fault.holds {
			return errors.New(fault.why)
		}
	}
	return nil
}
