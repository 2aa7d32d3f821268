function constantMemory(~)
% Suggest constant memory for a variable that a kernel only reads.
end
