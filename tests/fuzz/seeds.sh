#!/usr/bin/env bash
# seeds.sh PROGRAM FOLDER: writes a few valid inputs for each fuzz target into a subfolder of its name.
set -euo pipefail
pairwave=$(realpath "$1")
mkdir -p "$2"/{sequences,tokens,table,name_list,matrix,part_file,options}
cd "$2"

printf '; note\n>a one\nACGTN\n 6 ac-gu\n>b\nACCT\n' >sequences/dna
printf '\xef\xbb\xbf>p\r\nMK*LE*\r\n' >sequences/protein
printf '@a\nAC\nGT\n+a\n@I\nII\n@b\nA.T\n+\n#+I\n' >sequences/fastq
iconv -t UTF-16 sequences/dna >sequences/utf16
for format in sam bam; do
  "$pairwave" cross sequences/fastq sequences/dna -m edit -f $format --strand both -o sequences/$format -q 2>/dev/null
done
gzip -dc <sequences/bam >sequences/raw_bam
for compressor in gzip bzip2 xz zstd; do $compressor <sequences/dna >sequences/$compressor; done

printf 'Order;;\nID;note;Seq\n"a b";"two\nlines ""x""";ACGT\n;;\nc;;NA\n' >table/sheet
printf '# list\nACGT\n\nACG TGA AC\n' >table/lines
printf '"id","seq"\n#q2:types,x\n1,a,5\x27-AC\xe2\x80\x8bGT-3\x27\n2,b,TAG\n[Cloud],\n' >table/row_names
printf '@RG\tID:g\nr\t77\t*\t0\t0\t*\t*\t0\t0\tAC\tII\tRG:Z:g\tML:B:C,1,2\trq:f:0.5\n' >sequences/tagged_sam
"$pairwave" cross sequences/tagged_sam sequences/dna -m edit -f bam -q 2>/dev/null | gzip -dc >sequences/tagged_bam
printf '>a\ndnaA 17\n-3 recF\n>b\n\n' >tokens/genes
printf 'query,target\n"a,b",a,note\n# note\nb\tc;d\n' >name_list/mixed
printf '# note\n A C N\nA 1 -0.5 0\nC -0.5 2e1 0\nN 0 0 0\n' >matrix/dna
printf 'E X *\nX 0 1 0\nE 5 0 0\n* 0 0 1\n' >matrix/protein

for job in 'all -f tsv' 'all -f phylip' 'pairs -f sam' 'pairs -f bam'; do
  read -ra words <<<"$job"
  "$pairwave" "${words[@]}" sequences/dna -m edit --shard 1/1 -o "part_file/${words[2]}" -q 2>/dev/null
done
printf 'r\t%s\t*\t0\t0\t*\t*\t0\t0\tACGT\t*\n' 77 141 >sequences/mates
"$pairwave" cross sequences/mates sequences/dna -m edit -f bam --shard 1/1 -o part_file/mates -q 2>/dev/null

echo 'x -m global --match 1.5 --mismatch -3 --min-identity .97 --min-score -1e3 --max-distance 2' >options/scores
echo 'x --memory 1.5GiB --shard 2/8 --device gpu:0,2 -t 4 --verify 1e3 --columns a,b' >options/running
echo 'x -m local --max-evalue 1e-5 --min-query-coverage 97% -o x.paf.gz -aq' >options/rows
echo 'x -m global --gap-open 4,24 --gap-extend 2,1 --free-ends query-start,target-end --mask none' >options/gaps
echo 'x --pattern ACGT --region -30:28 --exact-end 3 --method single --order length' >options/sites
