package edges

import "slices"

// chainsFor gives the chains to treat in a pass.
func (j *job) chainsFor(pass int) (chains []*chain) {
	for _, c := range j.chains {
		if c.isPicked && c.kind == Passes[pass] {
			chains = append(chains, c)
		}
	}
	if pass == 0 {
		return j.leaders(chains)
	}
	return chains
}

// leaders are the outer chains that others have to roll round. Each takes with it those that it shares balls with at
// corners, unless one of those has to wait.
func (j *job) leaders(chains []*chain) (leaders []*chain) {
	isLeader := map[*chain]bool{}
	for _, c := range chains {
		if isLeader[c] || !j.leadsAt(c, 0) && !j.leadsAt(c, 1) || j.waits(c) {
			continue
		}
		group := j.cornerMates(c)
		if slices.ContainsFunc(group, j.waits) {
			group = group[:1]
		}
		for _, mate := range group {
			isLeader[mate] = true
		}
	}
	return slices.DeleteFunc(chains, func(c *chain) bool { return !isLeader[c] })
}

// leadsAt reports that the two other chains at an end would be one if this were treated: they are inner edges, as at
// the foot of a boss, or are smaller, as round a thin plate.
func (j *job) leadsAt(c *chain, end int) bool {
	junction := c.junctions[end]
	if len(junction) != 2 || junction[0].kind != junction[1].kind {
		return false
	}
	return !slices.ContainsFunc(junction, func(s spoke) bool {
		return !s.isPicked || s.kind == Outer && j.sizeOf(s.chain) >= j.sizeOf(c)
	})
}

// waits reports that a chain has to roll round another.
func (j *job) waits(c *chain) bool {
	for _, junction := range c.junctions {
		for _, s := range junction {
			if s.isPicked && (s.kind == Outer && j.leadsAt(s.chain, s.end) || s.kind == Inner && len(junction) == 2 && junction[0].kind != junction[1].kind) {
				return true
			}
		}
	}
	return false
}

// cornerMates starts with a chain, and has all that are joined to it through corners of one size.
func (j *job) cornerMates(c *chain) []*chain {
	group, isIn := []*chain{c}, map[*chain]bool{c: true}
	for i := 0; i < len(group); i++ {
		for end, junction := range group[i].junctions {
			for _, s := range junction {
				if !isIn[s.chain] && j.isEvenCorner(group[i], end) {
					group, isIn[s.chain] = append(group, s.chain), true
				}
			}
		}
	}
	return group
}

// isEvenCorner reports that three or more chains meet at an end, all picked, and of one kind and size.
func (j *job) isEvenCorner(c *chain, end int) bool {
	return len(c.junctions[end]) >= 2 && !slices.ContainsFunc(c.junctions[end], func(s spoke) bool {
		return !s.isPicked || s.kind != c.kind || j.sizeOf(s.chain) != j.sizeOf(c)
	})
}
