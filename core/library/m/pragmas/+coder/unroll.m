function range = unroll(range, ~)
% Unroll a loop.
end
