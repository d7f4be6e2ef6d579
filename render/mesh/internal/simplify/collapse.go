package simplify

// A vertex tries so many neighbours. On a plane only the shape of its fan can stop it, and that is quick to check.
const mostSlides, mostFlatSlides = 3, 8

// decimate removes all the vertices that it can, the cheapest first, and lists the triangles that are left.
func (b *block) decimate() {
	for v := range b.vertices {
		if !b.vertices[v].fixed && !b.settled[b.vertices[v].global] {
			b.schedule(uint32(v))
		}
	}
	for turn := 0; turn%1024 != 0 || b.ctx.Err() == nil; turn++ {
		v, level, ok := b.queue.pop()
		if !ok {
			break
		}
		b.consider(v, level)
	}
	b.live = b.live[:0]
	for i := range b.triangles {
		if !b.triangles[i].removed {
			b.live = append(b.live, uint32(i))
		}
	}
}

// schedule queues a vertex by the cost of its best slide, if it has one.
func (b *block) schedule(v uint32) {
	b.spread(v)
	_, cost := b.fan.cheapest()
	if b.settled[b.vertices[v].global] = cost == never; cost != never {
		b.vertices[v].queued, b.vertices[v].stale = true, false
		b.queue.push(v, b.levelOf(cost))
	}
}

// consider removes a vertex whose turn has come, if it can.
func (b *block) consider(v uint32, level int) {
	state := &b.vertices[v]
	if state.stale { // or one slide would follow another, and drag an ever larger fan along
		state.stale = false
		b.queue.push(v, level)
		return
	}
	b.spread(v)
	along, cost := b.fan.cheapest()
	if cost != never && min(b.levelOf(cost), levels-1) > level {
		b.queue.push(v, b.levelOf(cost))
		return
	}
	state.queued, b.settled[state.global] = false, true
	tries := mostSlides
	if state.rank == Flat {
		tries = mostFlatSlides
	}
	for ; tries > 0 && cost != never; tries-- {
		// An idle slide leaves the shape as it was.
		isIdle := b.changesNothing(&b.fan.blades[along])
		if (isIdle || b.keepsPlane(along) && b.keepsTaut(along)) && b.keepsShape(along) && b.keepsTopology(along) && b.keepsNear(along, isIdle) {
			b.collapse(along)
			b.wakeNeighbours(level)
			return
		}
		b.fan.blades[along].cost = never
		along, cost = b.fan.cheapest()
	}
}

func (b *block) wakeNeighbours(level int) {
	for i := range b.fan.blades {
		v := b.fan.blades[i].from
		state := &b.vertices[v]
		b.centered[state.global] = false
		if b.settled[state.global], state.stale = false, true; !state.fixed && !state.queued {
			state.queued = true
			b.queue.push(v, level+1)
		}
	}
}

// collapse makes the slide that keepsNear has just passed.
func (b *block) collapse(along uint32) {
	f := &b.fan
	target := f.blades[along].from
	step := b.history.record(f.hub)
	for i := range f.blades {
		blade := &f.blades[i]
		t := &b.triangles[blade.corner/3]
		b.history.changes = append(b.history.changes, change{blade.corner, t.step})
		if t.step, t.removed = step, uint32(i) == along || blade.next == along; !t.removed {
			t.corners[blade.corner%3] = target
			b.link(blade.corner)
		}
		t.carried, t.changed = none, true
		t.doubt()
	}
	for _, l := range f.loads {
		if r := &b.relics[l.vertex]; !r.isCarried { // another block may be reading it if it is set
			r.isCarried = true
		}
		b.carry(l.vertex, l.triangle)
	}
	b.vertices[f.hub].fixed = true
}
