function noImplicitExpansionInFunction()
% Promise that sizes match in the enclosing function; expansion still works.
end
