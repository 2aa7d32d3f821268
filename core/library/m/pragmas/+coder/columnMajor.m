function columnMajor()
% Ask for storage by columns, which is the only layout.
end
