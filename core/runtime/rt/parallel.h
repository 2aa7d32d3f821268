// What generated code is written in, beyond MATLAB's own operations: indices, teams of threads, atomics and scans.
#pragma once

#include "rt/parallel/atomic.h"
#include "rt/parallel/erfc.h"
#include "rt/parallel/fourier.h"
#include "rt/parallel/grid.h"
#include "rt/parallel/host.h"
#include "rt/parallel/index.h"
#include "rt/parallel/logarithm.h"
#include "rt/parallel/ordinary.h"
#include "rt/parallel/quick.h"
#include "rt/parallel/run.h"
#include "rt/parallel/scan.h"
#include "rt/parallel/scratch.h"
#include "rt/parallel/team.h"
#include "rt/parallel/trips.h"
