begin;
-- one change per file
commit;
