-- Layers and masks in plain arithmetic, since not every Lua has operators for bits.
local layers = {}

--- Either may be signed.
function layers.share_a_bit(a, b)
  a, b = a % 2 ^ 32, b % 2 ^ 32
  while a > 0 and b > 0 do
    if a % 2 == 1 and b % 2 == 1 then return true end
    a, b = math.floor(a / 2), math.floor(b / 2)
  end
  return false
end

--- Whether each shape's mask has one of the other's layers.
function layers.match(a, b)
  local layers_a, mask_a = a:getLayers()
  local layers_b, mask_b = b:getLayers()
  return layers.share_a_bit(layers_a, mask_b) and layers.share_a_bit(layers_b, mask_a)
end

return layers
