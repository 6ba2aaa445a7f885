import { wordSet } from "../patterns.js";

/** Titles and common given names. Those that are well-known employers too ("Wendy", "Morgan", "Mercedes") are left out. */
const OPENS_A_NAME =
  wordSet(`mr mrs ms miss dr doctor prof professor judge senator aaron adam ahmed aisha alex alice ali
  amanda amir amit amy ana andrea andrew angela anil anita anna anne anthony arjun barbara ben beth bill bo bob brian
  carla carlos carol chen chloe chris claire clara dan dana daniel dave david deepak diana diego dmitri elena elizabeth
  ella emily emma eric erik eva fatima felix fiona frank george grace greg hannah hans hassan helen henry hiro ian ines
  ingrid isabel ivan jack jake james jan jane jason javier jeff jen jennifer jessica jim joe john jonas jorge jose josh
  juan julia julie karen kate katie ken kenji kevin kim lars laura lee lena leo liam linda lisa lucas lucy luis luke
  marco marcus maria marie mark marta martin mary matt matthew maya megan mei mia michael michelle miguel mike mohammed
  nadia nancy natalie neha nick nina noah nora olga olivia omar oscar pablo patrick paul paula pedro peter pierre priya
  rachel rahul raj ravi rebecca richard rob robert rosa ryan sam sandra sanjay sara sarah scott sean simon sofia sophie
  stefan steve susan sven tara thomas tim tina tom tony victor vikram wei william yuki yusuf zoe`);

/** Whether a name is a person's, as far as its first word tells. */
export const isPersonName = (name: string): boolean => OPENS_A_NAME.has(name.toLowerCase().split(/[ .]/, 1)[0] ?? "");
