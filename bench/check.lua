-- Cross-checks of the entrants' answers. Each raises when they disagree, for a wrong answer's time means nothing.
local check = {}

check.ROUNDING = 1e-9 -- of doubles, with room to spare, on shapes some tens across

---@param holds boolean
---@param complaint string a format for the other arguments
function check.that(holds, complaint, ...)
  if not holds then
    error("wrong answers: " .. complaint:format(...), 0)
  end
end

---@param result bench.Result
---@return number
function check.sum(result)
  local sum = 0
  for _, value in ipairs(result.answers) do
    sum = sum + value
  end
  return sum
end

---@param what string
---@param result bench.Result
---@param expected number
function check.total(what, result, expected)
  check.that(check.sum(result) == expected, "%s: %s in all, not %s", what, check.sum(result), expected)
end

---@param result bench.Result
---@param count integer
---@return bench.Result with only its first answers
function check.first(result, count)
  return {answers = table.move(result.answers, 1, count, 1, {})}
end

local function check_lengths(what, ours, theirs)
  local count = #ours.answers
  check.that(count > 0 and count == #theirs.answers, "%s: %d answers against %d", what, count, #theirs.answers)
end

---@param what string
---@param ours bench.Result
---@param theirs bench.Result
---@param tolerance? number a share of each answer, or of 1 for a smaller answer; none by default
function check.agree(what, ours, theirs, tolerance)
  check_lengths(what, ours, theirs)
  for i, our in ipairs(ours.answers) do
    local their = theirs.answers[i]
    local is_close = math.abs(our - their) <= math.max(math.abs(our), 1) * (tolerance or 0)
    check.that(is_close, "%s: answer %d is %.17g against %.17g", what, i, our, their)
  end
end

--- Allows for rounding: two runtimes, or two ways to work out one number.
---@param what string
---@param ours bench.Result
---@param theirs bench.Result
function check.close(what, ours, theirs)
  check.agree(what, ours, theirs, check.ROUNDING)
end

local DISTANCE_TOLERANCE, SURFACE_TOLERANCE, GRAZING_SHARE = 0.05, 0.002, 0.001

-- The peers work in single precision, and so may differ on a few rays that graze something.
local function check_rays(what, ours, theirs, is_same)
  check_lengths(what, ours, theirs)
  local differing, first = 0, nil
  for i, our in ipairs(ours.answers) do
    if not is_same(our, theirs.answers[i]) then
      differing, first = differing + 1, first or i
    end
  end
  check.that(differing <= GRAZING_SHARE * #ours.answers, "%s: %d rays differ; ray %s gives %s against %s", what,
    differing, first, ours.answers[first], theirs.answers[first])
end

--- Compares casts among boxes with a peer's. A ray that starts inside a box, at distance 0, is left to the worker:
--- love.physics knows only surfaces.
---@param what string
---@param ours bench.Result
---@param theirs bench.Result
function check.distances(what, ours, theirs)
  check_rays(what, ours, theirs, function(our, their)
    return our == 0 or math.abs(our - their) <= DISTANCE_TOLERANCE
  end)
end

--- Compares casts on a mesh, which is in metres and has no inside, with a peer's.
---@param what string
---@param ours bench.Result
---@param theirs bench.Result
function check.surface_distances(what, ours, theirs)
  check_rays(what, ours, theirs, function(our, their)
    return math.abs(our - their) <= SURFACE_TOLERANCE
  end)
end

return check
