//! Integer arithmetic in a canonical form, so that equal sizes and subscripts are the same node.

use super::{Facts, Graph, IntOp, MAX_EXTENT, Node, Ty, Val};

impl Graph {
    pub fn int(&mut self, value: i64) -> Val {
        self.sum(&[], value)
    }

    /// An `Index` as terms and a constant.
    pub fn terms(&self, val: Val) -> (Vec<(Val, i64)>, i64) {
        match self.node(val) {
            Node::Sum(terms, constant) => (terms.clone(), *constant),
            _ => (vec![(val, 1)], 0),
        }
    }

    pub fn sum(&mut self, parts: &[(Val, i64)], mut constant: i64) -> Val {
        let mut terms = Vec::new();
        for &(part, scale) in parts {
            let alone = [(part, 1)];
            let (own, offset) =
                if let Node::Sum(own, offset) = self.node(part) { (&own[..], *offset) } else { (&alone[..], 0) };
            constant = constant.wrapping_add(offset.wrapping_mul(scale));
            terms.extend(own.iter().map(|&(atom, coefficient)| (atom, coefficient.wrapping_mul(scale))));
        }
        terms.sort_unstable_by_key(|term| term.0);
        terms.dedup_by(|next, kept| {
            kept.1 = kept.1.wrapping_add(if next.0 == kept.0 { next.1 } else { 0 });
            next.0 == kept.0
        });
        terms.retain(|term| term.1 != 0);
        if let ([(atom, 1)], 0) = (terms.as_slice(), constant) {
            return *atom;
        }
        let mut facts = Facts { hint: constant as f64, ..Facts::between(constant as f64, constant as f64) };
        for &(atom, coefficient) in &terms {
            let (of, k) = (self.facts(atom), coefficient as f64);
            facts.lo += (k * of.lo).min(k * of.hi);
            facts.hi += (k * of.lo).max(k * of.hi);
            facts.hint += k * of.hint;
        }
        self.intern(Node::Sum(terms, constant), Ty::Index, facts)
    }

    pub fn add(&mut self, a: Val, b: Val) -> Val {
        self.sum(&[(a, 1), (b, 1)], 0)
    }

    pub fn sub(&mut self, a: Val, b: Val) -> Val {
        self.sum(&[(a, 1), (b, -1)], 0)
    }

    pub fn offset(&mut self, a: Val, by: i64) -> Val {
        self.sum(&[(a, 1)], by)
    }

    pub fn mul(&mut self, a: Val, b: Val) -> Val {
        let ((left, left_constant), (right, right_constant)) = (self.terms(a), self.terms(b));
        let mut parts: Vec<_> = left.iter().map(|&(atom, k)| (atom, k.wrapping_mul(right_constant))).collect();
        parts.push((b, left_constant));
        for (x, j) in left {
            parts.extend(right.iter().map(|&(y, k)| (self.monomial(x, y), j.wrapping_mul(k))));
        }
        self.sum(&parts, 0)
    }

    /// The atoms that a product multiplies, oldest first.
    pub fn factors(&self, atom: Val) -> Vec<Val> {
        match *self.node(atom) {
            Node::Int(IntOp::Mul, a, b) => [self.factors(a), self.factors(b)].concat(),
            _ => vec![atom],
        }
    }

    fn monomial(&mut self, x: Val, y: Val) -> Val {
        let mut factors = [self.factors(x), self.factors(y)].concat();
        factors.sort();
        factors[1..].iter().fold(factors[0], |a, &b| {
            let facts = Facts::product(self.facts(a), self.facts(b));
            self.intern(Node::Int(IntOp::Mul, a, b), Ty::Index, facts)
        })
    }

    pub fn product(&mut self, factors: &[Val]) -> Val {
        let one = self.int(1);
        factors.iter().fold(one, |product, &factor| self.mul(product, factor))
    }

    /// `a / b` when `b` is one term that visibly divides every term of `a`.
    pub fn exact_quotient(&mut self, a: Val, b: Val) -> Option<Val> {
        let (divisors, by) = match self.terms(b) {
            (terms, constant) if terms.is_empty() && constant != 0 => (Vec::new(), constant),
            (terms, 0) if terms.len() == 1 => (self.factors(terms[0].0), terms[0].1),
            _ => return (a == b).then(|| self.int(1)),
        };
        let (terms, constant) = self.terms(a);
        if constant != 0 && (!divisors.is_empty() || constant % by != 0) {
            return None;
        }
        let mut parts = Vec::new();
        for (atom, coefficient) in terms {
            let mut factors = self.factors(atom);
            for divisor in &divisors {
                factors.remove(factors.iter().position(|factor| factor == divisor)?);
            }
            parts.push((self.product(&factors), (coefficient % by == 0).then_some(coefficient / by)?));
        }
        Some(self.sum(&parts, constant / by))
    }

    /// Division by zero gives zero, and its remainder is the dividend.
    pub fn int_op(&mut self, op: IntOp, a: Val, b: Val) -> Val {
        let (x, y) = (self.facts(a), self.facts(b));
        let (lo, hi, hint) = match op {
            IntOp::Mul => return self.mul(a, b),
            IntOp::Min | IntOp::Max => {
                let difference = self.sub(a, b);
                let (larger, smaller) = match self.facts(difference) {
                    facts if facts.lo >= 0.0 => (a, b),
                    facts if facts.hi <= 0.0 => (b, a),
                    _ => {
                        let pick = if op == IntOp::Min { f64::min } else { f64::max };
                        let hint = if (x.hint + y.hint).is_nan() { f64::NAN } else { pick(x.hint, y.hint) };
                        let facts = Facts { hint, ..Facts::between(pick(x.lo, y.lo), pick(x.hi, y.hi)) };
                        return self.intern(Node::Int(op, a.min(b), a.max(b)), Ty::Index, facts);
                    }
                };
                return if op == IntOp::Min { smaller } else { larger };
            }
            IntOp::Div | IntOp::Mod if y.lo > 0.0 => {
                let quotient = match (self.as_int(a), self.as_int(b)) {
                    (Some(a), Some(b)) => Some(self.int(a.div_euclid(b))),
                    _ if x.lo >= 0.0 && x.hi < y.lo => Some(self.int(0)),
                    _ => self.exact_quotient(a, b),
                };
                match (op, quotient) {
                    (IntOp::Div, Some(quotient)) => return quotient,
                    (_, Some(quotient)) => {
                        let multiple = self.mul(quotient, b);
                        return self.sub(a, multiple);
                    }
                    (IntOp::Div, None) => {
                        ((x.lo / y.lo).min(x.lo / y.hi).floor(), (x.hi / y.lo).max(0.0).floor(), x.hint / y.hint)
                    }
                    _ => (0.0, y.hi - 1.0, y.hint / 2.0),
                }
            }
            IntOp::Div if x.lo >= 0.0 && y.lo >= 0.0 => (0.0, x.hi, x.hint / y.hint),
            IntOp::Div | IntOp::Mod => {
                let size = [x.lo, x.hi, y.lo, y.hi].into_iter().fold(0.0, |size: f64, end| size.max(end.abs()));
                (-size, size, f64::NAN)
            }
        };
        self.intern(Node::Int(op, a, b), Ty::Index, Facts { hint, ..Facts::between(lo, hi) })
    }

    /// `ceil(count / each)`
    pub fn rounded_up(&mut self, count: Val, each: Val) -> Val {
        let rounded = self.sum(&[(count, 1), (each, 1)], -1);
        self.int_op(IntOp::Div, rounded, each)
    }

    /// `val` modulo `by`, if that is a constant.
    pub fn residue(&mut self, val: Val, by: i64) -> Option<i64> {
        let (mut terms, constant) = self.terms(val);
        for (atom, _) in &mut terms {
            if let Node::Int(IntOp::Mod, inner, modulus) = *self.node(*atom)
                && self.as_int(modulus).is_some_and(|modulus| modulus % by == 0)
            {
                *atom = inner;
            }
        }
        let plain = self.sum(&terms, constant);
        let (terms, constant) = self.terms(plain);
        terms.iter().all(|term| term.1 % by == 0).then_some(constant.rem_euclid(by))
    }

    pub fn at_least_zero(&mut self, a: Val) -> Val {
        let zero = self.int(0);
        self.int_op(IntOp::Max, a, zero)
    }

    /// The subscripts of a linear position in an array of these extents.
    pub fn subscripts(&mut self, position: Val, extents: &[Val]) -> Vec<Val> {
        let mut stride = self.int(1);
        let mut subscripts = Vec::new();
        for (k, &extent) in extents.iter().enumerate() {
            let last = extents[k + 1..].iter().all(|&later| self.as_int(later) == Some(1));
            subscripts.push(self.subscript(position, stride, extent, last));
            stride = self.mul(stride, extent);
        }
        subscripts
    }

    pub(super) fn subscript(&mut self, position: Val, stride: Val, extent: Val, last: bool) -> Val {
        match (self.as_int(position), self.as_int(stride), self.as_int(extent)) {
            (Some(0), ..) | (_, Some(0), _) | (.., Some(0 | 1)) => self.int(0),
            (_, Some(1), _) if last => position,
            (Some(position), Some(stride), Some(extent)) => self.int(position / stride % extent),
            _ => {
                let of = self.facts(extent);
                let highest = (of.hi.min(MAX_EXTENT as f64) - 1.0).max(0.0);
                let facts = Facts { hint: of.hint / 2.0, ..Facts::between(0.0, highest) };
                self.intern(Node::Subscript { position, stride, extent, last }, Ty::Index, facts)
            }
        }
    }

    /// The linear position of subscripts, each with its extent. Undoes [`Self::subscripts`].
    pub fn position(&mut self, place: &[(Val, Val)]) -> Val {
        let mut stride = self.int(1);
        let mut position = self.int(0);
        let mut rest = place;
        while let Some(&(subscript, _)) = rest.first() {
            let (whole, used) = self.undivided(rest).unwrap_or((subscript, 1));
            let term = self.mul(whole, stride);
            position = self.add(position, term);
            stride = rest[..used].iter().fold(stride, |stride, &(_, extent)| self.mul(stride, extent));
            rest = &rest[used..];
        }
        position
    }

    /// Whether a loop with this counter visits each element of an array once, in order, at this place.
    pub fn is_each_element(&mut self, place: &[(Val, Val)], counter: Val) -> bool {
        self.position(place) == counter && self.length(place) == self.count(counter)
    }

    /// The number of elements of the array that a place is in.
    pub fn length(&mut self, place: &[(Val, Val)]) -> Val {
        self.product(&place.iter().map(|dim| dim.1).collect::<Vec<_>>())
    }

    /// The position that the first few subscripts were split from, and how many they are.
    fn undivided(&mut self, place: &[(Val, Val)]) -> Option<(Val, usize)> {
        let Node::Subscript { position, .. } = *self.node(place[0].0) else { return None };
        (2..=place.len()).find_map(|used| {
            let (subscripts, extents): (Vec<_>, Vec<_>) = place[..used].iter().copied().unzip();
            (self.subscripts(position, &extents) == subscripts).then_some((position, used))
        })
    }

    /// The extent that two compatible extents expand to.
    pub fn broadcast(&mut self, extents: &[Val]) -> Val {
        let mut all = Vec::new();
        for &extent in extents {
            match self.node(extent) {
                Node::Broadcast(inner) => all.extend(inner),
                _ if self.as_int(extent) == Some(1) => {}
                _ if self.as_int(extent).is_some() || self.facts(extent).lo > 1.0 => return extent,
                _ => all.push(extent),
            }
        }
        all.sort();
        all.dedup();
        match all.as_slice() {
            [] => self.int(1),
            [only] => *only,
            _ => {
                let facts = all.iter().map(|&extent| self.facts(extent)).reduce(Facts::join).unwrap_or(Facts::extent());
                self.intern(Node::Broadcast(all), Ty::Index, facts)
            }
        }
    }

    pub fn non_negative(&mut self, a: Val) -> Val {
        match self.facts(a) {
            facts if facts.lo >= 0.0 => self.truth(true),
            facts if facts.hi < 0.0 => self.truth(false),
            _ => self.intern(Node::NonNegative(a), Ty::LOGICAL, Facts::of(Ty::LOGICAL)),
        }
    }

    pub fn is_zero(&mut self, a: Val) -> Val {
        let facts = self.facts(a);
        if facts.lo > 0.0 || facts.hi < 0.0 || facts.lo == facts.hi {
            return self.truth(facts.lo == 0.0);
        }
        let sign = self.terms(a).0[0].1.signum();
        let a = self.sum(&[(a, sign)], 0);
        self.intern(Node::Zero(a), Ty::LOGICAL, Facts::of(Ty::LOGICAL))
    }

    pub fn equal(&mut self, a: Val, b: Val) -> Val {
        let difference = self.sub(a, b);
        self.is_zero(difference)
    }

    pub fn equals(&mut self, a: Val, constant: i64) -> Val {
        let difference = self.offset(a, -constant);
        self.is_zero(difference)
    }

    pub fn at_most(&mut self, a: Val, b: Val) -> Val {
        let difference = self.sub(b, a);
        self.non_negative(difference)
    }

    pub fn less(&mut self, a: Val, b: Val) -> Val {
        let difference = self.sum(&[(b, 1), (a, -1)], -1);
        self.non_negative(difference)
    }

    /// `0 <= position < extent`
    pub fn within(&mut self, position: Val, extent: Val) -> Val {
        let (low, high) = (self.non_negative(position), self.less(position, extent));
        self.and(low, high)
    }
}

impl Facts {
    pub(super) fn product(a: Facts, b: Facts) -> Facts {
        let corners = [a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi].map(|x| if x.is_nan() { 0.0 } else { x });
        let lo = corners.into_iter().fold(f64::INFINITY, f64::min);
        let hi = corners.into_iter().fold(f64::NEG_INFINITY, f64::max);
        Facts { lo, hi, whole: a.whole && b.whole, hint: a.hint * b.hint }
    }
}
