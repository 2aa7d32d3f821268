function persistentMemory(~)
% Keep a persistent variable on the device between calls.
end
