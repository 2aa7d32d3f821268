function tf = known(condition)
% True when CONDITION holds and is decided at compile time, so that a shortcut can be taken without a run-time branch.
tf = m2c.isconstant(condition) && condition;
end
