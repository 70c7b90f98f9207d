-- Cross-checks of the answers of bench/workloads/query.lua, couple by couple.
local check = require "bench.check"
local specimens = require "bench.specimens"

local agreement = {}

local function records_of(result)
  local answers, records, at = result.answers, {}, 1
  while answers[at] do
    local count = math.tointeger(answers[at])
    records[#records + 1] = table.move(answers, at + 1, at + count, 1, {})
    at = at + count + 1
  end
  return records
end

local function are_close(ours, our_start, theirs, their_start, count)
  for k = 0, count - 1 do
    if math.abs(ours[our_start + k] - theirs[their_start + k]) > check.ROUNDING then
      return false
    end
  end
  return true
end

local function has_points_of(ours, theirs, dimensions)
  for i = 1, #theirs, dimensions do
    local is_found = false
    for k = 1, #ours, dimensions do
      is_found = is_found or are_close(ours, k, theirs, i, dimensions)
    end
    if not is_found then
      return false
    end
  end
  return true
end

-- The manual leaves open the order of contacts, and which shared point is given for shapes that overlap.
local function is_same(query, ours, theirs, dimensions)
  local point, after = 2, 2 + dimensions
  if #ours ~= #theirs then
    return false
  elseif query == "contacts" then
    return has_points_of(ours, theirs, dimensions) and has_points_of(theirs, ours, dimensions)
  elseif query == "distance" and theirs[1] == 0 then
    return ours[1] == 0 and are_close(ours, point, ours, after, dimensions)
  elseif query == "sweep" and theirs[1] == 0 then
    return ours[1] == 0 and are_close(ours, after, theirs, after, dimensions)
  end
  return are_close(ours, 1, theirs, 1, #ours)
end

--- Two versions of obb must agree, within rounding, on all that the manual fixes.
---@param what string
---@param job bench.Job
---@param now bench.Result
---@param released bench.Result
function agreement.with_release(what, job, now, released)
  local ours, theirs = records_of(now), records_of(released)
  check.that(#ours > 0 and #ours == #theirs, "%s: %d couples against %d", what, #ours, #theirs)
  for i, our in ipairs(ours) do
    if not is_same(job.query, our, theirs[i], job.dimensions) then
      check.that(false, "%s: couple %d gives (%s) against (%s)", what, i, table.concat(our, ", "),
        table.concat(theirs[i], ", "))
    end
  end
end

---@class bench.Slop how far a peer's answers may be from obb's
---@field length number
---@field depth? number a further share of a depth
---@field strays? number the share of couples that may be further off; none by default

---@class bench.Findings what obb says of one couple
---@field gap number the distance, or minus the depth
---@field step number[] the displacement of the sweep
---@field [string] number[] each query's results

local function is_same_verdict(ours, is_hit, is_their_hit, slop)
  return is_hit == is_their_hit or math.abs(ours.gap) <= slop.length
end

local function is_same_depth(ours, is_hit, depth, slop)
  if not is_hit or depth < 0 then
    return is_same_verdict(ours, is_hit, depth >= 0, slop)
  end
  return math.abs(depth + ours.gap) <= slop.length - ours.gap * (slop.depth or 0)
end

-- A peer answers with one number a couple, which is negative for a miss: see native/queries.h.
---@type table<string, fun(ours: bench.Findings, theirs: number, slop: bench.Slop): boolean>
local MATCHES = {}

function MATCHES.collides(ours, theirs, slop)
  return is_same_verdict(ours, #ours.collides > 0, theirs >= 0, slop)
end

function MATCHES.penetration(ours, depth, slop)
  return is_same_depth(ours, #ours.penetration > 0, depth, slop)
end

function MATCHES.contacts(ours, depth, slop)
  return is_same_depth(ours, #ours.contacts > 0, depth, slop)
end

function MATCHES.distance(ours, distance, slop)
  return math.abs(ours.distance[1] - distance) <= slop.length
end

-- The times are compared as lengths along the normal. The peers' casts say nothing of shapes that start in touch.
function MATCHES.sweep(ours, time, slop)
  local sweep, dimensions = ours.sweep, #ours.step
  if ours.gap <= slop.length then
    return ours.gap >= -slop.length or sweep[1] == 0
  elseif not sweep[1] or time < 0 then
    return not sweep[1] and time < 0
  end
  local approach = 0
  for axis, length in ipairs(ours.step) do
    approach = approach + length * sweep[1 + dimensions + axis]
  end
  return math.abs((sweep[1] - time) * approach) <= slop.length
end

---@param job bench.Job
---@param results table<string, bench.Result> obb's, for every query
---@return bench.Findings[]
function agreement.findings(job, results)
  local _, aims = specimens.scene(job)
  local findings = {}
  for i = 1, aims.count do
    findings[i] = {step = {aims.dx[i], aims.dy[i], job.dimensions == 3 and aims.dz[i] or nil}}
  end
  for query, result in pairs(results) do
    for i, record in ipairs(records_of(result)) do
      findings[i][query] = record
    end
  end
  for _, ours in ipairs(findings) do
    ours.gap = ours.distance[1] - (ours.penetration[1] or 0)
  end
  return findings
end

---@param what string
---@param query string
---@param findings bench.Findings[]
---@param peer bench.Result
---@param slop bench.Slop
function agreement.with_peer(what, query, findings, peer, slop)
  check.that(#findings == #peer.answers, "%s: %d couples against %d", what, #findings, #peer.answers)
  local strays = {}
  for i, ours in ipairs(findings) do
    strays[#strays + 1] = not MATCHES[query](ours, peer.answers[i], slop) and i or nil
  end
  if #strays > math.ceil((slop.strays or 0) * #findings) then
    local first = strays[1]
    check.that(false, "%s: %d of %d couples differ; couple %d, with a gap of %g, gives (%s) against %g", what, #strays,
      #findings, first, findings[first].gap, table.concat(findings[first][query], ", "), peer.answers[first])
  end
end

return agreement
