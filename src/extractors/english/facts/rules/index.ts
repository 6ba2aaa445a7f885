import { newDiet, newValue, relocation } from "./changes.js";
import { agreement, commitment, decision, openQuestion, proposal } from "./decisions.js";
import { digression } from "./digression.js";
import { event, lifeChange, ongoing } from "./doings.js";
import { acquaintance, belonging, diagnosis, introduction } from "./people.js";
import { ambition, goal, intention, plan } from "./plans.js";
import { habit, identity, possession, requirement, skill } from "./self.js";
import { connection, dealing, occasion, progress } from "./tallies.js";
import { favourite, preference, sensitivity } from "./tastes.js";
import { convention, happening, lesson, projectDetail, schedule, whereabouts } from "./world.js";

/** For clauses whose subject is "I" or "we". The first that fits decides. */
export const SELF_RULES = {
  decision,
  openQuestion,
  commitment,
  lesson,
  preference,
  identity,
  possession,
  skill,
  ambition,
  plan,
  ongoing,
  lifeChange,
  newDiet,
  newValue,
  event,
  habit,
  requirement,
  progress,
  intention,
  digression,
};

/** For all other clauses. The first that fits decides. */
export const OTHER_RULES = {
  proposal,
  agreement,
  favourite,
  sensitivity,
  goal,
  lesson,
  diagnosis,
  introduction,
  belonging,
  happening,
  schedule,
  convention,
  projectDetail,
  newValue,
  relocation,
  whereabouts,
  acquaintance,
  occasion,
  dealing,
  connection,
  digression,
};
