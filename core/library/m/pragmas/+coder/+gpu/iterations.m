function iterations(~)
% Give the usual trip count of the next loop.
end
